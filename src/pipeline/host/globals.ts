import {
  context,
  propagation,
  trace,
  type TextMapPropagator,
  type Tracer,
  type TracerProvider,
} from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { warnOnce } from '../../telemetry/diagnostics.js';
import { lendSlot } from './api-registry.js';
import type { Pipeline } from '../open.js';

const OWN_PROVIDER =
  'this program has its own tracer provider. Tool calls are exported by mcp-spans, once; all other spans go to that provider and are not redacted';

/** NodeSDK hands its instrumentations their tracers before it sets its provider, so ours must follow a replacement. */
function untilReplaced(provider: Pipeline['tracerProvider'], wasReplaced: () => boolean): Pipeline['tracerProvider'] {
  const replacement = (): TracerProvider | undefined => {
    if (!wasReplaced()) return undefined;
    const global = trace.getTracerProvider() as TracerProvider & { getDelegate?(): TracerProvider };
    // With nothing in the slot, the API falls back on the last provider that it was given.
    return global.getDelegate?.() === lent ? undefined : global;
  };
  const lent: Pipeline['tracerProvider'] = {
    forceFlush: () => provider.forceFlush(),
    getTracer(name, version, options): Tracer {
      const ours = provider.getTracer(name, version, options);
      const current = (): Tracer => replacement()?.getTracer(name, version, options) ?? ours;
      return {
        startSpan: (...args) => current().startSpan(...args),
        startActiveSpan: (...args: unknown[]) => current().startActiveSpan(...(args as [string, () => never])),
      };
    },
  };
  return lent;
}

/**
 * Lets handlers' own spans nest under their call and leave through our pipeline. Each global is ours only until the
 * program sets its own. Returns a function that undoes it.
 */
export function lendGlobals(provider: Pipeline['tracerProvider'], propagator: TextMapPropagator): () => void {
  const lent = untilReplaced(provider, (): boolean => !hasTrace?.());
  const hasTrace = lendSlot(
    'trace',
    () => trace.setGlobalTracerProvider(lent),
    () => warnOnce(OWN_PROVIDER),
  );
  const hasContext = lendSlot('context', () =>
    context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable()),
  );
  const hasPropagation = lendSlot('propagation', () => propagation.setGlobalPropagator(propagator));
  if (!hasTrace) warnOnce(OWN_PROVIDER);
  return () => {
    if (hasTrace?.()) trace.disable();
    if (hasContext?.()) context.disable();
    if (hasPropagation?.()) propagation.disable();
  };
}
