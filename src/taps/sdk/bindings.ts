import type { Outlet } from '../../telemetry/outlet.js';
import type { Binding, Recorder } from '../../telemetry/recorder.js';

const explicit = new WeakMap<object, Binding>();
let registered: readonly Binding[] = [];

export function bind(serverOrClient: object, binding: Binding): void {
  const earlier = explicit.get(serverOrClient)?.labels;
  explicit.set(serverOrClient, { ...binding, labels: { ...earlier, ...binding.labels } });
}

export function unregister(recorder: Recorder): void {
  registered = registered.filter((binding) => binding.recorder !== recorder);
}

/** A preload yields to the program's own instrumentation, whichever of them ran first. */
export function register(recorder: Recorder, isPreload: boolean): void {
  unregister(recorder);
  registered = registered.toSpliced(isPreload ? 0 : registered.length, 0, { recorder, labels: {} });
}

/** One instrumentation records a call: the one given this object, else the one registered last. */
export function bindingOf(serverOrClient?: object): Binding | undefined {
  const own = serverOrClient && explicit.get(serverOrClient);
  return own?.recorder.isOn ? own : registered.at(-1);
}

/** Under a preload, a program's own instrumentation exports through the preload's pipeline. */
export function outletOf(serverOrClient: object): Outlet | undefined {
  return bindingOf(serverOrClient)?.recorder.outlet ?? registered[0]?.recorder.outlet;
}
