import { once } from 'node:events';
import { createServer } from 'node:http2';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { afterFile, runScript } from '../pipeline/child.js';
import { canariesIn, EMAIL } from '../support/canaries.js';

const EMPTY_MESSAGE = Buffer.alloc(5);

test("OpenTelemetry's gRPC exporter is given redacted spans", async () => {
  const bodies = [];
  const server = createServer(async (request, response) => {
    bodies.push((await buffer(request)).toString());
    response.setHeader('content-type', 'application/grpc');
    response.addTrailers({ 'grpc-status': '0' });
    response.end(EMPTY_MESSAGE);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  afterFile(() => server.close());

  const text = `
    import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-grpc';
    import { McpInstrumentation } from 'mcp-spans';
    import { startTracing } from 'mcp-spans/pipeline';
    startTracing({ instrumentations: [new McpInstrumentation()], exporter: new OTLPTraceExporter() });
    tracer.startSpan('work', { attributes: { to: '${EMAIL}' } }).end();`;
  const env = {
    OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `http://127.0.0.1:${server.address().port}`,
    OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc',
  };
  const child = await runScript(text, env, []);
  expect(child.stderr).toBe('');
  expect(bodies).toEqual([expect.stringContaining('[email]')]);
  expect(canariesIn(bodies.join())).toEqual([]);
});
