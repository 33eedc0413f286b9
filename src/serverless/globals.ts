import { context, propagation, trace, type TextMapPropagator, type TracerProvider } from '@opentelemetry/api';
import { lendSlot } from '../pipeline/host/api-registry.js';
import { warnOnce } from '../telemetry/diagnostics.js';
import { injectW3c, parseTraceparent, withBaggage } from '../telemetry/w3c.js';
import { StorageContextManager } from './context-manager.js';

const OWN_PROVIDER =
  'this program has its own tracer provider. MCP spans are sent by mcp-spans; all other spans go to that provider and are not redacted';

function w3cPropagator(fields: string[]): TextMapPropagator {
  return {
    fields: () => [...fields],
    inject(outgoing, carrier, setter): void {
      const entries: Record<string, string> = {};
      injectW3c(outgoing, entries);
      for (const field of fields) if (entries[field]) setter.set(carrier, field, entries[field]);
    },
    extract(base, carrier, getter) {
      const read = (field: string): string | undefined =>
        fields.includes(field) ? getter.get(carrier, field)?.toString() : undefined;
      const [parent, baggage] = [parseTraceparent(read('traceparent'), read('tracestate')), read('baggage')];
      const withParent = parent ? trace.setSpanContext(base, parent) : base;
      return baggage ? withBaggage(withParent, baggage) : withParent;
    },
  };
}

let areLent = false;

/** Lets handlers' own spans nest under their call and leave with it. Each global is ours until the program sets its own. */
export function lendGlobals(provider: TracerProvider, propagatedFields: string[]): void {
  if (areLent) return;
  areLent = true;
  const sayTaken = (): void => warnOnce(OWN_PROVIDER);
  if (!lendSlot('trace', () => trace.setGlobalTracerProvider(provider), sayTaken)) sayTaken();
  lendSlot('context', () => context.setGlobalContextManager(new StorageContextManager()));
  lendSlot('propagation', () => propagation.setGlobalPropagator(w3cPropagator(propagatedFields)));
}
