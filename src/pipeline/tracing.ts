import type { MeterProvider, TracerProvider } from '@opentelemetry/api';

// Spelled out so that they fit both lines of the OpenTelemetry SDK and need neither installed.

/** Any OpenTelemetry instrumentation. */
export interface InstrumentationLike {
  setTracerProvider(provider: TracerProvider): void;
  setMeterProvider(provider: MeterProvider): void;
  getConfig(): { enabled?: boolean | undefined };
  enable(): void;
  disable(): void;
}

/** Any OpenTelemetry span exporter. */
export interface SpanExporterLike {
  export(spans: never[], resultCallback: (result: { code: number; error?: Error | undefined }) => void): void;
  shutdown(): Promise<void>;
}

export interface TracingOptions {
  /** An `McpInstrumentation` from either entry point, and any other OpenTelemetry instrumentations. */
  readonly instrumentations: readonly (InstrumentationLike | readonly InstrumentationLike[])[];
  /** Is given the redacted spans, in place of the OTLP/HTTP endpoint. */
  readonly exporter?: SpanExporterLike | undefined;
}

export interface Tracing {
  /** Resolves once the spans that have ended, and the metrics, are delivered, or export has failed. Never rejects. */
  forceFlush(): Promise<void>;
  /** Settles open calls, delivers what waits and stops. Never rejects. Not needed before the process exits. */
  shutdown(): Promise<void>;
}
