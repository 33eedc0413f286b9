// A server and client with SDK v2's own tracing and no mcp-spans. Prints the id of the trace it made.
import { Client } from '@modelcontextprotocol/client';
import { InMemoryTransport, McpServer, Server } from '@modelcontextprotocol/server';
import { createTraceState, ROOT_CONTEXT, SpanStatusCode, trace } from '@opentelemetry/api';
import { NodeSDK } from '@opentelemetry/sdk-node';

const canary = JSON.parse(process.env.CANARIES);
const sdk = new NodeSDK();
sdk.start();
const tracer = trace.getTracer('shop');
const info = { name: 'shop', version: '1.0.0' };

async function callTool(server, name) {
  const client = new Client(info, { openTelemetry: true });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await server.connect(far);
  await client.connect(near);
  await client.callTool({ name, arguments: {} }).catch(() => {});
  await client.close();
}

const withoutThatTool = new McpServer(info, { openTelemetry: true });
withoutThatTool.registerTool('ping', {}, () => ({ content: [] }));

const throwing = new Server(info, { openTelemetry: true, capabilities: { tools: {} } });
throwing.setRequestHandler('tools/call', () => {
  throw new Error(canary.thrown);
});

await tracer.startActiveSpan('agent', async (agent) => {
  await callTool(withoutThatTool, canary.toolName);
  await callTool(throwing, 'charge');

  const context = { ...agent.spanContext(), traceState: createTraceState(`vendor=${canary.traceState}`) };
  const links = [{ context, attributes: { detail: canary.link } }];
  tracer
    .startSpan(`charge ${canary.spanName}`, { links }, trace.setSpanContext(ROOT_CONTEXT, context))
    .setAttributes({
      'gen_ai.tool.call.arguments': JSON.stringify({ who: canary.body }),
      'http.request.header.authorization': [canary.header],
      'app.recipients': ['ops', canary.array],
      'app.detail': canary.attribute,
    })
    .addEvent(`texted ${canary.eventName}`, { dbPassword: canary.eventAttribute })
    .setStatus({ code: SpanStatusCode.ERROR, message: canary.status })
    .end();

  agent.end();
  console.log(agent.spanContext().traceId);
});
await sdk.shutdown();
