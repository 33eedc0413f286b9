import {
  JsonMetricsSerializer,
  ProtobufMetricsSerializer,
  ProtobufTraceSerializer,
} from '@opentelemetry/otlp-transformer';
import type { ResourceMetrics } from '@opentelemetry/sdk-metrics';
import { spansAsJson, type SpanText } from './json-request.js';
import { spansAsProtobuf } from './protobuf-request.js';
import type { Protocol } from './receiver.js';
import type { OtlpResponse } from './results.js';

/** What differs between sending spans and sending metrics. */
export interface Signal<Content> {
  readonly mostInFlight: number;
  readonly encode: Readonly<Record<Protocol, (contents: Content[]) => Uint8Array>>;
  readonly decodeProtobuf: (response: Uint8Array) => OtlpResponse;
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
