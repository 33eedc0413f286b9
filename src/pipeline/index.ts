import { fieldsOf } from '../methods/fields.js';
import { BaseInstrumentation } from '../instrumentation.js';
import { checkOptions } from '../options.js';
import { redactorMatching, startPipeline, type InstrumentationLike, type Tracing } from './start.js';

export type { Tracing };

export interface TracingOptions {
  /** An `McpInstrumentation` from either entry point, and any other OpenTelemetry instrumentations. */
  readonly instrumentations: readonly (InstrumentationLike | readonly InstrumentationLike[])[];
}

const isInstrumentation = (item: unknown): boolean => typeof fieldsOf(item).setTracerProvider === 'function';

/** Sets up a provider, the redacting processor and export, as the standard environment variables say. */
export function startTracing(options: TracingOptions): Tracing {
  checkOptions('startTracing()', options, {
    instrumentations: [
      'an array of instrumentations',
      (list) => Array.isArray(list) && list.flat().every(isInstrumentation),
    ],
  });
  const instrumentations = (options.instrumentations ?? []).flat();
  const mcp = instrumentations.find((instrumentation) => instrumentation instanceof BaseInstrumentation);
  if (!mcp) throw new TypeError('mcp-spans: startTracing() needs an McpInstrumentation among its instrumentations');
  return startPipeline(instrumentations, redactorMatching(mcp));
}
