import type { Context, HrTime, SpanContext, SpanKind, SpanStatus } from '@opentelemetry/api';
import type { CallRecord } from '../methods/record.js';

// Spelled out so that the processor fits both lines of the OpenTelemetry SDK and imports neither.

/** Any OpenTelemetry span processor. */
export interface SpanProcessorLike {
  onStart(span: never, parentContext: Context): void;
  onEnding?(span: never): void;
  onEnd(span: never): void;
  forceFlush(): Promise<void>;
  shutdown(): Promise<void>;
}

export type AttributeMap = Readonly<Record<string, unknown>>;

export interface ResourceLike {
  readonly attributes: AttributeMap;
  readonly schemaUrl?: string | undefined;
  readonly asyncAttributesPending?: boolean | undefined;
  waitForAsyncAttributes?(): Promise<void>;
}

export interface ScopeLike {
  readonly name: string;
  readonly version?: string | undefined;
  readonly schemaUrl?: string | undefined;
  readonly attributes?: AttributeMap | undefined;
}

interface WithAttributes {
  readonly attributes?: AttributeMap | undefined;
  readonly droppedAttributesCount?: number | undefined;
}

export interface EndedSpan {
  readonly name: string;
  readonly kind: SpanKind;
  spanContext(): SpanContext;
  readonly parentSpanContext?: SpanContext | undefined;
  readonly startTime: HrTime;
  readonly endTime: HrTime;
  readonly duration: HrTime;
  readonly ended: boolean;
  readonly status: SpanStatus;
  readonly attributes: AttributeMap;
  /** Only inside our own pipelines: it stands for all of the span's attributes, in place of `attributes`. */
  record?: CallRecord | undefined;
  readonly events: readonly (WithAttributes & { readonly name: string; readonly time: HrTime })[];
  readonly links: readonly (WithAttributes & { readonly context: SpanContext })[];
  readonly resource: ResourceLike;
  readonly instrumentationScope: ScopeLike;
  readonly droppedAttributesCount: number;
  readonly droppedEventsCount: number;
  readonly droppedLinksCount: number;
}
