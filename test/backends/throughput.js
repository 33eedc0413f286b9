// Measures the Collector: node test/backends/throughput.js. It is no test, because the figures depend on the machine.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { ATTR, SCOPE_NAME } from '../../dist/telemetry/attributes.js';
import { randomId, sendTrace } from './otlp.js';
import { startCollector } from './programs.js';

const REQUESTS = 40;
const SPANS_PER_REQUEST = 250;

const dimensions = {
  [ATTR.method]: 'tools/call',
  [ATTR.operation]: 'execute_tool',
  [ATTR.tool]: 'search_orders',
  [ATTR.jsonRpcId]: '17',
  [ATTR.protocolVersion]: '2025-11-25',
  [ATTR.networkTransport]: 'tcp',
  [ATTR.outcome]: 'ok',
  [ATTR.effect]: 'read',
  [ATTR.argsHash]: randomId(6),
  [ATTR.responseBytes]: 5120,
};
const bodies = () => ({ [ATTR.arguments]: `"${randomId(2047)}"`, [ATTR.result]: `"${randomId(2047)}"` });
const scope = { name: SCOPE_NAME };
const LOADS = {
  'mcp-spans, 10 attributes': { scope, attributes: dimensions },
  'mcp-spans, with two full bodies': { scope, attributes: { ...dimensions, ...bodies() } },
  'another SDK, 10 attributes': { attributes: dimensions },
};

const sink = createServer((request, response) => request.resume().on('end', () => response.end()));
await once(sink.listen(0, '127.0.0.1'), 'listening');
const collector = await startCollector(`http://127.0.0.1:${sink.address().port}`);

try {
  for (const [name, span] of Object.entries(LOADS)) {
    const spans = Array.from({ length: SPANS_PER_REQUEST }, () => span);
    const start = performance.now();
    for (let sent = 0; sent < REQUESTS; sent++) {
      const { status } = await sendTrace(collector.otlpHttpUrl, spans);
      if (status !== 200) throw new Error(`The Collector answered ${status}`);
    }
    const seconds = (performance.now() - start) / 1000;
    console.log(`${name}: ${Math.round((REQUESTS * SPANS_PER_REQUEST) / seconds)} spans/s redacted and queued`);
  }
} finally {
  await collector.stop();
  sink.close();
}
