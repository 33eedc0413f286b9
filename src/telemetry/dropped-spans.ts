import { metrics, ValueType, type MeterProvider } from '@opentelemetry/api';
import { VERSION } from '../version.js';
import { SCOPE_NAME } from './attributes.js';
import { guard } from './diagnostics.js';

export type DropReason = 'redaction_failed' | 'queue_full' | 'export_failed' | 'store_failed';
export type CountDrops = (reason: DropReason, count: number) => void;

/** Counts on the global meter provider where `providerOf` gives none. */
export function dropCounter(providerOf: () => MeterProvider | undefined): CountDrops {
  const options = { description: 'Spans that were not exported', unit: '{span}', valueType: ValueType.INT };
  return (reason, count) =>
    guard('counting dropped spans', () =>
      (providerOf() ?? metrics.getMeterProvider())
        .getMeter(SCOPE_NAME, VERSION)
        .createCounter('mcp_spans.dropped_spans', options)
        .add(count, { 'mcp_spans.drop_reason': reason }),
    );
}
