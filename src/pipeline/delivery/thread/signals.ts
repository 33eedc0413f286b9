import {
  JsonMetricsSerializer,
  ProtobufMetricsSerializer,
  ProtobufTraceSerializer,
} from '@opentelemetry/otlp-transformer';
import type { ResourceMetrics } from '@opentelemetry/sdk-metrics';
import type { Protocol } from './messages.js';
import { spansAsJson, spansAsProtobuf, type SpanText } from './span-request.js';

export interface OtlpResponse {
  readonly partialSuccess?: {
    readonly rejectedSpans?: number | string;
    readonly rejectedDataPoints?: number | string;
    readonly errorMessage?: string;
  };
}

/** What differs between sending spans and sending metrics. */
export interface Signal<Content> {
  readonly mostInFlight: number;
  readonly encode: Readonly<Record<Protocol, (contents: Content[]) => Uint8Array>>;
  decodeProtobuf(response: Uint8Array): OtlpResponse;
}

export const TRACES: Signal<SpanText> = {
  mostInFlight: 8,
  encode: { 'http/json': (spans) => Buffer.from(spansAsJson(spans)), 'http/protobuf': spansAsProtobuf },
  decodeProtobuf: (response) => ProtobufTraceSerializer.deserializeResponse(response),
};

export const METRICS: Signal<ResourceMetrics> = {
  // Some backends refuse points that arrive out of order.
  mostInFlight: 1,
  encode: {
    'http/json': ([metrics]) => JsonMetricsSerializer.serializeRequest(metrics!)!,
    'http/protobuf': ([metrics]) => ProtobufMetricsSerializer.serializeRequest(metrics!)!,
  },
  decodeProtobuf: (response) => ProtobufMetricsSerializer.deserializeResponse(response),
};
