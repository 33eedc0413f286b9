import { SpanKind, type Span, type TracerProvider } from '@opentelemetry/api';
import type { SpanText } from '../pipeline/delivery/otlp/json-request.js';
import { resourceJson, scopeJson, spanJson } from '../pipeline/delivery/otlp/span-json.js';
import { redactedCopyOf } from '../processor/redacting-processor.js';
import type { SpanRedactor } from '../processor/span-redactor.js';
import type { EndedSpan, ResourceLike } from '../processor/span-shapes.js';
import { guard } from '../telemetry/diagnostics.js';
import { plainTracerProvider, type IdGenerator } from '../tracer/provider.js';
import type { PlainSpan } from '../tracer/span.js';
import type { Outbox } from './outbox.js';

const MOST_WAITING = 512;

/** The spans that a handler has ended, which wait for its call's. Each request to send them counts against its limits. */
interface Parcel {
  readonly call: PlainSpan;
  readonly waiting: SpanText[];
}

interface Route {
  readonly exporter: Exporter;
  readonly parcel?: Parcel | undefined;
}

const routes = new WeakMap<Span, Route>();

/** Redacts the spans of one instrumentation, and those that start under them, and hands them to its outbox. */
export class Exporter {
  /** For its instrumentation. */
  readonly provider: TracerProvider;
  readonly #redactor: SpanRedactor;
  readonly #outbox: Outbox;
  readonly #resource: string;

  constructor(redactor: SpanRedactor, resource: ResourceLike, outbox: Outbox, ids?: IdGenerator) {
    this.#redactor = redactor;
    this.#outbox = outbox;
    this.#resource = resourceJson(redactor.resource(resource).attributes);
    const onStart = (span: PlainSpan, parent: Span | undefined): void => {
      const above = parent && routes.get(parent);
      const isCall = span.kind === SpanKind.SERVER;
      const inherited = above?.exporter === this ? above.parcel : undefined;
      routes.set(span, { exporter: this, parcel: isCall ? { call: span, waiting: [] } : inherited });
    };
    this.provider = plainTracerProvider({ onStart, onEnd }, ids);
  }

  export(span: PlainSpan, parcel: Parcel | undefined): void {
    const copy = redactedCopyOf(span, this.#redactor);
    const text = copy && guard('encoding a span, which was dropped,', () => this.#textOf(copy));
    const waiting = parcel?.waiting ?? [];
    if (text) waiting.push(text);
    const mayWait = parcel?.call.ended === false && waiting.length < MOST_WAITING;
    if (!mayWait && waiting.length > 0) this.#outbox.add(waiting.splice(0));
  }

  #textOf(copy: EndedSpan): SpanText {
    return { resource: this.#resource, scope: scopeJson(copy.instrumentationScope), span: spanJson(copy) };
  }
}

function onEnd(span: PlainSpan): void {
  const { exporter, parcel } = routes.get(span)!;
  exporter.export(span, parcel);
}

/** For the program's own spans. Each goes the way of its parent, and one with no parent of ours to `otherwise`. */
export function followingProvider(otherwise: () => Exporter): TracerProvider {
  const onStart = (span: PlainSpan, parent: Span | undefined): void =>
    void routes.set(span, (parent && routes.get(parent)) ?? { exporter: otherwise() });
  return plainTracerProvider({ onStart, onEnd });
}
