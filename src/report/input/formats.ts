import { fieldsOf, itemsOf } from '../../methods/fields.js';
import type { Abridger } from './abridger.js';
import { isJaegerUiTrace, jaegerUiSpans } from './jaeger-ui.js';
import { otlpSpans } from './otlp.js';
import type { Span } from './span.js';

/** The spans of an OTLP export, or of an answer of Jaeger's or Tempo's. Undefined for any other JSON. */
export function spansOf(document: unknown, abridger?: Abridger): Span[] | undefined {
  const { result, trace, batches, data } = fieldsOf(document);
  // `result` is from Jaeger's API v3, `trace` from Tempo's v2 and `batches` from its v1.
  const resourceSpans = fieldsOf(result ?? trace ?? document).resourceSpans ?? batches;
  if (Array.isArray(resourceSpans)) return otlpSpans(resourceSpans, abridger);
  const traces = [document, ...itemsOf(data)].filter(isJaegerUiTrace);
  return traces.length > 0 ? traces.flatMap(jaegerUiSpans) : undefined;
}
