// The servers that are compared. All that trace have metrics on, and an exporter that only counts spans.
import { Client } from '@modelcontextprotocol/client';
import { InMemoryTransport, McpServer } from '@modelcontextprotocol/server';
import { context, metrics, propagation, SpanKind, trace } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { W3CTraceContextPropagator } from '@opentelemetry/core';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { BasicTracerProvider, BatchSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { z } from 'zod';
import { recordsFor, recordsOfSize, resultOf } from './workload.js';

export const SDKS_OWN = "SDK 2.x's own tracing";
/** Without `ownPipeline`, each has the same providers of OpenTelemetry's SDK, as a program with tracing of its own has. */
export const VARIANTS = {
  'No tracing': { isUntraced: true },
  'One hand-written span': { hasBareSpan: true },
  [SDKS_OWN]: { openTelemetry: true },
  'Our pipeline, dimensional': { entryPoint: 'mcp-spans/dimensional', ownPipeline: true },
  'Our pipeline, with bodies': { entryPoint: 'mcp-spans', ownPipeline: true },
  'Your provider, dimensional': { entryPoint: 'mcp-spans/dimensional' },
  'Your provider, with bodies': { entryPoint: 'mcp-spans' },
};

const inputSchema = z.looseObject({ customer_id: z.string() });
const settled = async () => {};

/** Each of these two gives what can be flushed. */
function startSdk(exporter, entry) {
  const batch = new BatchSpanProcessor(exporter);
  const spanProcessors = [entry ? new entry.RedactingSpanProcessor(batch) : batch];
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
  propagation.setGlobalPropagator(new W3CTraceContextPropagator());
  trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors }));
  metrics.setGlobalMeterProvider(new MeterProvider({ readers: [new (class extends MetricReader {})()] }));
  return batch;
}

async function startOurPipeline(exporter, mcp) {
  const { startTracing } = await import('mcp-spans/pipeline');
  // It would hook the client in this process too.
  mcp.enable = () => {};
  return startTracing({ instrumentations: [mcp], exporter });
}

/** `resultBytes` of 0 is the standard workload. */
export async function setUp(variant, resultBytes = 0) {
  const { isUntraced, hasBareSpan, openTelemetry = false, entryPoint, ownPipeline } = VARIANTS[variant];
  let spans = 0;
  const count = (batch, done) => {
    spans += batch.filter(({ name }) => name.startsWith('tools/call')).length;
    done({ code: 0 });
  };
  const exporter = { export: count, shutdown: settled };
  const entry = entryPoint && (await import(entryPoint));
  const mcp = entry && new entry.McpInstrumentation();
  const tracing = ownPipeline
    ? await startOurPipeline(exporter, mcp)
    : isUntraced
      ? undefined
      : startSdk(exporter, entry);
  const countSpans = async () => (await tracing?.forceFlush(), spans);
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
    const server = new McpServer({ name: 'shop', version: '1' }, { openTelemetry });
    server.registerTool('find_orders', { inputSchema }, hasBareSpan ? inBareSpan : answer);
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
