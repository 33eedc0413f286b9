// Type-checked against, and run on, both lines of OpenTelemetry.
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { registerInstrumentations } from '@opentelemetry/instrumentation';
import { BatchSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import { McpInstrumentation, RedactingSpanProcessor } from 'mcp-spans';

const batch = new BatchSpanProcessor({ exporter: new OTLPTraceExporter() });
const tracerProvider = new TracerProvider({ spanProcessors: [new RedactingSpanProcessor(batch)] });
const mcp = new McpInstrumentation({ callerId: (auth) => auth.extra?.userId, effects: { crash: 'read' } });
registerInstrumentations({ tracerProvider, instrumentations: [mcp] });

// The 3.x line keeps objects and bytes on a span.
const canary = 'maria.canary@example.org';
const attributes = { nested: { list: [{ ref: canary, size: 12345 }] }, bytes: new TextEncoder().encode(canary) };
tracerProvider
  .getTracer('app')
  .startSpan('work')
  .setAttributes(attributes as never)
  .end();
process.once('beforeExit', () => void tracerProvider.shutdown());
