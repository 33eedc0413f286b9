import type { CallRecord } from '../call/record.js';
import type { Recorder } from '../telemetry/recorder.js';

/** Which instrumentation records an object's calls, and under which labels. */
export interface Binding {
  readonly recorder: Recorder;
  readonly labels: Pick<CallRecord, 'connector' | 'profile'>;
}

const explicit = new WeakMap<object, Binding>();
let registered: readonly Binding[] = [];

export function bind(serverOrClient: object, binding: Binding): void {
  const earlier = explicit.get(serverOrClient)?.labels;
  explicit.set(serverOrClient, { ...binding, labels: { ...earlier, ...binding.labels } });
}

export function unregister(recorder: Recorder): void {
  registered = registered.filter((binding) => binding.recorder !== recorder);
}

export function register(recorder: Recorder): void {
  unregister(recorder);
  registered = [...registered, { recorder, labels: {} }];
}

/** One instrumentation records a call: the one given this object, else the one registered last. */
export function bindingOf(serverOrClient?: object): Binding | undefined {
  const own = serverOrClient && explicit.get(serverOrClient);
  return own?.recorder.isOn ? own : registered.at(-1);
}
