import type { Context, MeterProvider } from '@opentelemetry/api';
import { fieldsOf } from '../methods/fields.js';
import { checkOptions, REDACT_OPTION } from '../options.js';
import { Redaction, type RedactOptions } from '../privacy/redaction.js';
import { guard } from '../telemetry/diagnostics.js';
import { dropCounter } from '../telemetry/dropped-spans.js';
import { provenanceOf } from '../telemetry/span-writer.js';
import type { StructureRedactor } from './attribute-redactor.js';
import { SpanRedactor } from './span-redactor.js';
import type { EndedSpan, SpanProcessorLike } from './span-shapes.js';

export interface RedactingSpanProcessorOptions {
  /** More to remove, beside the built-in rules. */
  readonly redact?: RedactOptions | undefined;
}

/** @internal */
export function redactorFor(options: RedactingSpanProcessorOptions, structure?: StructureRedactor): SpanRedactor {
  checkOptions('RedactingSpanProcessor', options, REDACT_OPTION);
  return new SpanRedactor(Redaction.from(options.redact), structure);
}

/** @internal A fault in redaction drops the span. */
export function redactedCopyOf(span: EndedSpan, redactor: Pick<SpanRedactor, 'redact'>): EndedSpan | undefined {
  return guard('redacting a span, which was dropped,', () => redactor.redact(span));
}

/** Hands the processor that it wraps a redacted copy of each ended span. */
export class BaseRedactingProcessor {
  readonly #next: SpanProcessorLike;
  readonly #redactor: SpanRedactor;
  readonly #countDrops = dropCounter(() => this.#meterProvider);
  /** A processor is given no meter provider, so it borrows that of the instrumentation whose spans it sees. */
  #meterProvider: MeterProvider | undefined;

  /** @internal */
  constructor(next: SpanProcessorLike, redactor: SpanRedactor) {
    if (typeof fieldsOf(next).onEnd !== 'function') {
      throw new TypeError(
        'mcp-spans: RedactingSpanProcessor wraps a span processor, such as new BatchSpanProcessor(exporter)',
      );
    }
    this.#next = next;
    this.#redactor = redactor;
  }

  onStart(span: unknown, parentContext: Context): void {
    this.#next.onStart(span as never, parentContext);
  }

  onEnding(span: unknown): void {
    this.#next.onEnding?.(span as never);
  }

  onEnd(span: unknown): void {
    this.#meterProvider ??= provenanceOf(span)?.meterProvider;
    const copy = redactedCopyOf(span as EndedSpan, this.#redactor);
    if (copy) this.#next.onEnd(copy as never);
    else this.#countDrops('redaction_failed', 1);
  }

  forceFlush(): Promise<void> {
    return this.#next.forceFlush();
  }

  shutdown(): Promise<void> {
    return this.#next.shutdown();
  }
}
