import { context, propagation, trace, type Tracer, type TracerProvider } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { CompositePropagator, W3CBaggagePropagator, W3CTraceContextPropagator } from '@opentelemetry/core';
import { warnOnce } from '../telemetry/diagnostics.js';

const OWN_PROVIDER =
  'this program has its own tracer provider. Tool calls are exported by mcp-spans, once; all other spans go to that provider and are not redacted';

/**
 * Sets one of OpenTelemetry's globals unless the program has. Only the first to be set counts, so ours steps aside if
 * the program sets its own later. Returns a function that gives the global up, or nothing if it was taken.
 */
function lend<Api extends { disable(): void }>(
  api: Api,
  setter: keyof Api & string,
  value: unknown,
  onReplaced?: () => void,
): (() => void) | undefined {
  const set = (next: unknown): boolean => (api[setter] as (next: unknown) => boolean).call(api, next);
  if (!set(value)) return undefined;
  const giveUp = (): void => {
    if (!Object.hasOwn(api, setter)) return;
    Reflect.deleteProperty(api, setter);
    api.disable();
  };
  Reflect.set(api, setter, (theirs: unknown): boolean => {
    giveUp();
    onReplaced?.();
    return set(theirs);
  });
  return giveUp;
}

/** NodeSDK hands its instrumentations their tracers before it sets its provider, so ours must follow a replacement. */
function untilReplaced(provider: TracerProvider, wasReplaced: () => boolean): TracerProvider {
  return {
    getTracer(name, version, options): Tracer {
      const ours = provider.getTracer(name, version, options);
      const current = (): Tracer =>
        wasReplaced() ? trace.getTracerProvider().getTracer(name, version, options) : ours;
      return {
        startSpan: (...args) => current().startSpan(...args),
        startActiveSpan: (...args: unknown[]) => current().startActiveSpan(...(args as [string, () => never])),
      };
    },
  };
}

/** Lets handlers' own spans nest under their call and leave through our pipeline. Returns a function that undoes it. */
export function lendGlobals(provider: TracerProvider): () => void {
  const propagators = [new W3CTraceContextPropagator(), new W3CBaggagePropagator()];
  let wasReplaced = false;
  const lent = untilReplaced(provider, () => wasReplaced);
  const loans = [
    lend(trace, 'setGlobalTracerProvider', lent, () => {
      wasReplaced = true;
      warnOnce(OWN_PROVIDER);
    }),
    lend(context, 'setGlobalContextManager', new AsyncLocalStorageContextManager().enable()),
    lend(propagation, 'setGlobalPropagator', new CompositePropagator({ propagators })),
  ];
  if (!loans[0]) warnOnce(OWN_PROVIDER);
  return () => loans.forEach((giveUp) => giveUp?.());
}
