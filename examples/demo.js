// Runs the example agent and server, then shows what they exported.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { spansIn, startReceiver } from './receiver.js';

const KINDS = { 1: 'internal', 2: 'server', 3: 'client' };
const WHY_IT_FAILED = [
  'mcp_spans.outcome',
  'mcp_spans.error_reason',
  'mcp_spans.upstream_status',
  'mcp_spans.error_outline',
  'code.file.path',
  'code.line.number',
];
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

const serverSpanIn = (spans) => spans.find(({ kind }) => KINDS[kind] === 'server');

function printAttributes(entries) {
  for (const [key, value] of entries) console.log(`  ${key.padEnd(32)}${String(value)}`);
}

function printFailure(sent, spans) {
  const { name, attributes } = serverSpanIn(spans);
  console.log(`\nA failure of ${name}\n\n  ${'thrown'.padEnd(32)}${sent.result.content[0].text}`);
  printAttributes(WHY_IT_FAILED.map((key) => [key, attributes[key]]));
}

function printCall(sent, spans) {
  console.log(`Trace ${sent.traceId}\n`);
  printTree(spans, undefined, '');
  const server = serverSpanIn(spans);
  const { 'gen_ai.tool.call.arguments': args, 'gen_ai.tool.call.result': result, ...dimensions } = server.attributes;
  console.log(`\nArguments\n\n  sent      ${JSON.stringify(sent.arguments)}\n  exported  ${args}`);
  console.log(`\nResult\n\n  sent      ${JSON.stringify(sent.result)}\n  exported  ${result}`);
  console.log('\nThe rest of the server span\n');
  printAttributes(Object.entries(dimensions));
}

const endpoint = process.env.OTEL_EXPORTER_OTLP_ENDPOINT;
if (endpoint) {
  const { traceId } = (await runAgent(endpoint)).order;
  console.log(`Exported to ${endpoint}. Look for the service shop-server, or the trace ${traceId}.`);
} else {
  const { url, requests } = await startReceiver();
  const { order, failure } = await runAgent(url);
  const spansOf = (sent) => spansIn(requests).filter(({ traceId }) => traceId === sent.traceId);
  printCall(order, spansOf(order));
  printFailure(failure, spansOf(failure));

  console.log('\nAll the calls, by `mcp-spans report`\n');
  const input = requests.map((request) => JSON.stringify(request)).join('\n');
  const report = spawnSync(process.execPath, [pathOf('../dist/cli/main.js'), 'report', '-'], {
    input,
    encoding: 'utf8',
  });
  process.stdout.write(report.stdout + report.stderr);
  process.exit(report.status);
}
