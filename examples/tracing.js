// The set-up file of both example processes: node --import ./examples/tracing.js <program>
import { context, propagation, trace } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { W3CTraceContextPropagator } from '@opentelemetry/core';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { registerInstrumentations } from '@opentelemetry/instrumentation';
import { BasicTracerProvider, BatchSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { resourceFromAttributes } from '@opentelemetry/resources';
import { McpInstrumentation, RedactingSpanProcessor } from 'mcp-spans';

const provider = new BasicTracerProvider({
  resource: resourceFromAttributes({ 'service.name': process.env.OTEL_SERVICE_NAME }),
  spanProcessors: [new RedactingSpanProcessor(new BatchSpanProcessor(new OTLPTraceExporter({ timeoutMillis: 1500 })))],
});
context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
propagation.setGlobalPropagator(new W3CTraceContextPropagator());
trace.setGlobalTracerProvider(provider);
registerInstrumentations({ instrumentations: [new McpInstrumentation()] });

// The batch processor does not hold the process open, so without this its last spans would be lost.
process.once('beforeExit', () => {
  provider.shutdown().catch((error) => {
    console.error(`${process.env.OTEL_SERVICE_NAME} could not export its spans: ${error.message || error.code}`);
    process.exitCode = 1;
  });
});
