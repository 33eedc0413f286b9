// The servers that are compared. All but `none` have the same tracer provider, meter provider and context manager.
import { Client } from '@modelcontextprotocol/client';
import { InMemoryTransport, McpServer } from '@modelcontextprotocol/server';
import { context, metrics, propagation, SpanKind, trace } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { W3CTraceContextPropagator } from '@opentelemetry/core';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { BasicTracerProvider, BatchSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { z } from 'zod';
import { recordsFor, recordsOfSize, resultOf } from './workload.js';

export const VARIANTS = ['none', 'bare span', "SDK's own", 'dimensional', 'with bodies'];
const ENTRY_POINTS = { dimensional: 'mcp-spans/dimensional', 'with bodies': 'mcp-spans' };

const inputSchema = z.looseObject({ customer_id: z.string() });
const settled = async () => {};

/** `resultBytes` of 0 is the standard workload. Spans are counted in place of being encoded and sent. */
export async function setUp(variant, resultBytes = 0) {
  let spans = 0;
  const count = (batch, done) => {
    spans += batch.filter(({ name }) => name.startsWith('tools/call')).length;
    done({ code: 0 });
  };
  const batch = new BatchSpanProcessor({ export: count, shutdown: settled });
  const countSpans = async () => (await batch.forceFlush(), spans);
  const entry = ENTRY_POINTS[variant] && (await import(ENTRY_POINTS[variant]));
  if (variant !== 'none') {
    const spanProcessors = [entry ? new entry.RedactingSpanProcessor(batch) : batch];
    context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
    propagation.setGlobalPropagator(new W3CTraceContextPropagator());
    trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors }));
    metrics.setGlobalMeterProvider(new MeterProvider({ readers: [new (class extends MetricReader {})()] }));
  }
  const mcp = entry && new entry.McpInstrumentation();
  const tracer = trace.getTracer('bench');

  let calls = 0;
  const large = resultBytes && recordsOfSize(resultBytes);
  const answer = () => resultOf(large || recordsFor(calls++));
  const inBareSpan = () =>
    tracer.startActiveSpan('tools/call find_orders', { kind: SpanKind.SERVER }, (span) => {
      const result = answer();
      span.end();
      return result;
    });

  function newServer() {
    const server = new McpServer({ name: 'shop', version: '1' }, { openTelemetry: variant === "SDK's own" });
    server.registerTool('find_orders', { inputSchema }, variant === 'bare span' ? inBareSpan : answer);
    return mcp ? mcp.instrument(server) : server;
  }
  return { newServer, countSpans };
}

export async function connectClient(transport) {
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(transport);
  return client;
}

export async function connectInMemory(server) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  await server.connect(far);
  return connectClient(near);
}
