import { context, propagation } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { W3CTraceContextPropagator } from '@opentelemetry/core';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { BasicTracerProvider, BatchSpanProcessor } from '@opentelemetry/sdk-trace-base';
import * as full from 'mcp-spans';
import { onTestFinished } from 'vitest';
import { isClientCall, startReceiver, until } from './receiver.js';

context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
propagation.setGlobalPropagator(new W3CTraceContextPropagator());

class OnDemandReader extends MetricReader {
  async onForceFlush() {}
  async onShutdown() {}
}

/**
 * An application with OpenTelemetry of its own, exporting over OTLP to a loopback receiver, for the length of a test.
 * It has no redacting processor unless asked, so that tests see spans as they were captured.
 */
export async function startHost({ entry = full, options, redacting, processors = [], sampler, ...rest } = {}) {
  const { Exporter = OTLPTraceExporter, processorEntry = entry, spanLimits, resource } = rest;
  const receiver = await startReceiver();
  const batch = new BatchSpanProcessor(new Exporter({ url: `${receiver.url}/v1/traces` }), { maxQueueSize: 30_000 });
  const exporting = redacting
    ? new processorEntry.RedactingSpanProcessor(batch, redacting === true ? {} : redacting)
    : batch;
  const spanProcessors = [exporting, ...processors];
  const provider = new BasicTracerProvider({ spanProcessors, spanLimits, resource, ...(sampler && { sampler }) });
  const reader = new OnDemandReader();
  const meterProvider = new MeterProvider({ readers: [reader] });
  const mcp = new entry.McpInstrumentation(options);
  mcp.setTracerProvider(provider);
  mcp.setMeterProvider(meterProvider);
  onTestFinished(async () => {
    mcp.disable();
    await batch.shutdown();
    await receiver.close();
  });
  const spans = async () => (await batch.forceFlush(), receiver.spans);
  return {
    mcp,
    provider,
    meterProvider,
    receiver,
    tracer: provider.getTracer('test'),
    spans,
    bytes: async () => (await spans(), receiver.bytes()),
    clientCalls: async () => (await spans()).filter(isClientCall),
    /** The server spans in the order that their calls arrived, once there are this many. */
    async calls(count = 0) {
      await until(async () => (await spans(), receiver.calls().length >= count));
      return receiver.calls().sort((a, b) => Number(BigInt(a.startTimeUnixNano) - BigInt(b.startTimeUnixNano)));
    },
    async metrics() {
      const { scopeMetrics } = (await reader.collect()).resourceMetrics;
      const all = scopeMetrics.flatMap(({ metrics }) => metrics);
      return (name) => all.filter(({ descriptor }) => descriptor.name === name).flatMap(({ dataPoints }) => dataPoints);
    },
  };
}
