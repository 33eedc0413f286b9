// Runs the example agent and server, then shows what they exported.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { spansIn, startReceiver } from './receiver.js';

const KINDS = { 1: 'internal', 2: 'server', 3: 'client' };
const pathOf = (file) => fileURLToPath(new URL(file, import.meta.url));

async function runAgent(endpoint) {
  const agent = spawn(process.execPath, ['--import', new URL('tracing.js', import.meta.url), pathOf('shop/agent.js')], {
    env: { ...process.env, OTEL_SERVICE_NAME: 'shop-agent', OTEL_EXPORTER_OTLP_ENDPOINT: endpoint },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [output, [exitCode]] = await Promise.all([text(agent.stdout), once(agent, 'close')]);
  if (exitCode !== 0) process.exit(1);
  return JSON.parse(output);
}

function printTree(spans, parentSpanId, indent) {
  for (const span of spans.filter((candidate) => candidate.parentSpanId === parentSpanId)) {
    const ms = (Number(BigInt(span.endTimeUnixNano) - BigInt(span.startTimeUnixNano)) / 1e6).toFixed(1);
    console.log(`  ${(indent + span.name).padEnd(34)}${span.service.padEnd(13)}${KINDS[span.kind].padEnd(10)}${ms} ms`);
    printTree(spans, span.spanId, indent ? `   ${indent}` : '└─ ');
  }
}

function printCall(sent, spans) {
  console.log(`Trace ${sent.traceId}\n`);
  printTree(spans, undefined, '');
  const server = spans.find(({ kind }) => KINDS[kind] === 'server');
  const { 'gen_ai.tool.call.arguments': args, 'gen_ai.tool.call.result': result, ...dimensions } = server.attributes;
  console.log(`\nArguments\n\n  sent      ${JSON.stringify(sent.arguments)}\n  exported  ${args}`);
  console.log(`\nResult\n\n  sent      ${JSON.stringify(sent.result)}\n  exported  ${result}`);
  console.log('\nThe rest of the server span\n');
  for (const [key, value] of Object.entries(dimensions)) console.log(`  ${key.padEnd(32)}${String(value)}`);
}

const endpoint = process.env.OTEL_EXPORTER_OTLP_ENDPOINT;
if (endpoint) {
  const { traceId } = await runAgent(endpoint);
  console.log(`Exported to ${endpoint}. Look for the service shop-server, or the trace ${traceId}.`);
} else {
  const { url, requests } = await startReceiver();
  const sent = await runAgent(url);
  const spans = spansIn(requests).filter(({ traceId }) => traceId === sent.traceId);
  printCall(sent, spans);

  console.log('\nAll the calls, by `mcp-spans report`\n');
  const input = requests.map((request) => JSON.stringify(request)).join('\n');
  const report = spawnSync(process.execPath, [pathOf('../dist/cli/main.js'), 'report', '-'], {
    input,
    encoding: 'utf8',
  });
  process.stdout.write(report.stdout + report.stderr);
  process.exit(report.status);
}
