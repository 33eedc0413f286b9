import { fieldsOf } from '../methods/fields.js';
import { BaseInstrumentation } from '../instrumentation.js';
import { checkOptions } from '../options.js';
import { startPipeline } from './host/start.js';
import type { Tracing, TracingOptions } from './tracing.js';

export type { InstrumentationLike, SpanExporterLike, Tracing, TracingOptions } from './tracing.js';

const isInstrumentation = (item: unknown): boolean => typeof fieldsOf(item).setTracerProvider === 'function';

/** Sets up a provider, the redacting processor and export, as the standard environment variables say. */
export function startTracing(options: TracingOptions): Tracing {
  checkOptions('startTracing()', options, {
    instrumentations: [
      'an array of instrumentations',
      (list) => Array.isArray(list) && list.flat().every(isInstrumentation),
    ],
    exporter: ['a span exporter', (exporter) => typeof fieldsOf(exporter).export === 'function'],
  });
  const instrumentations = (options.instrumentations ?? []).flat();
  const mcp = instrumentations.find((instrumentation) => instrumentation instanceof BaseInstrumentation);
  if (!mcp) throw new TypeError('mcp-spans: startTracing() needs an McpInstrumentation among its instrumentations');
  return startPipeline(mcp, instrumentations, { exporter: options.exporter });
}
