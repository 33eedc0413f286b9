// What tracing adds to a Worker: its size, and the CPU of an isolate's start and of its first requests.
// Needs Linux, NODE_24 set to a Node 24 binary, and the packages that test/field/install.sh installs.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { startWorkerd } from '../test/field/workers/workerd.js';
import { bundleWorker } from '../test/serverless/bundle.js';
import { MODERN, request, send, toolCall } from '../test/serverless/requests.js';
import { startReceiver, until } from '../test/support/receiver.js';
import { median, printTable, ratios, spread } from './figures.js';

const ROUNDS = Number(process.argv[2] ?? 15);
const traced = (entry) =>
  `import { traceServerless } from '${entry}'; const mcp = traceServerless({ env, waitUntil });`;
const SET_UPS = {
  untraced: 'const mcp = { instrument: (server) => server };',
  // What any way of sending a span as it ends must cost.
  'one empty export for each call': `let requests = 0;
    const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{}' };
    const send = () => fetch(env.OTEL_EXPORTER_OTLP_ENDPOINT, init).then((response) => response.text());
    const mcp = { instrument: (server) => (requests++ > 0 && waitUntil(send()), server) };`,
  'mcp-spans/serverless/dimensional': traced('mcp-spans/serverless/dimensional'),
  'mcp-spans/serverless': traced('mcp-spans/serverless'),
};
const VARIANTS = Object.keys(SET_UPS);

const sourceOf = (setUp) => `
import { env, waitUntil } from 'cloudflare:workers';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
${setUp}
const text = (value) => ({ content: [{ type: 'text', text: value }] });
const invoice = (at) => ({ invoice_id: 'in_' + (48213 + at), state: 'overdue', amount_due: 120.5 + at, currency: 'EUR',
  issued_on: '2026-11-0' + at, billed_to: 'Ingrid Halvorsen', contact: 'ingrid' + at + '@example.net', memo: 'Second reminder sent by post' });
function makeServer() {
  const server = new McpServer({ name: 'billing', version: '2.3.1' });
  server.registerTool('list_invoices', { inputSchema: z.object({ account: z.string(), state: z.string(), limit: z.number() }) },
    () => text(JSON.stringify({ invoices: [1, 2, 3, 4, 5].map(invoice), has_more: false })));
  server.registerTool('void_invoice', { inputSchema: z.object({ invoice_id: z.string() }) }, ({ invoice_id }) => {
    throw new Error('Invoice ' + invoice_id + ' was settled on 2026-11-09, so it cannot be voided');
  });
  return server;
}
export default { fetch: createMcpHandler(() => mcp.instrument(makeServer())).fetch };`;

const listing = (count) =>
  toolCall(MODERN, 'list_invoices', { account: `acct_7Q${count}`, state: 'overdue', limit: 5 });
const failure = toolCall(MODERN, 'void_invoice', { invoice_id: 'in_48214' });

/** A clock of the thread on which workerd runs its Workers. */
function cpuClockOf({ miniflarePid }) {
  const workerd = readFileSync(`/proc/${miniflarePid}/task/${miniflarePid}/children`, 'utf8').trim();
  return () => Number.parseInt(readFileSync(`/proc/${workerd}/schedstat`, 'utf8')) / 1e6;
}

async function measureIsolate(code, isTraced) {
  const receiver = await startReceiver();
  const bindings = { OTEL_EXPORTER_OTLP_ENDPOINT: receiver.url, MCP_SPANS_HASH_KEY: 'a key for the benchmark' };
  const worker = await startWorkerd(code, { bindings });
  const cpuMs = cpuClockOf(worker);
  let sent = 0;
  const timed = async (init, spans = 1) => {
    const before = cpuMs();
    const { status } = await send(worker.url, init);
    if (status !== 200) throw new Error(`a call was answered with ${status}`);
    sent += spans;
    if (isTraced) await until(() => receiver.requests.length === sent);
    await sleep(30);
    return cpuMs() - before;
  };
  await sleep(200);
  const figures = {
    'start-up': cpuMs(),
    handshake: await timed(request(MODERN, 'server/discover'), 0),
    'first call': await timed(listing(0)),
    'first failure': await timed(failure),
  };
  const later = [];
  for (let count = 1; count <= 15; count++) later.push(await timed(listing(count)));
  await worker.stop();
  if (worker.lines().length > 0) throw new Error(worker.lines().join('\n'));
  await receiver.close();
  return { ...figures, 'later calls': median(later) };
}

const codes = await Promise.all(VARIANTS.map(async (variant) => (await bundleWorker(sourceOf(SET_UPS[variant]))).code));
const sizes = codes.map((code) => gzipSync(code).length / 1024);
printTable(
  'A minified Worker, in KiB gzipped',
  Object.fromEntries(
    VARIANTS.map((name, at) => [name, { size: Math.round(sizes[at]), added: Math.round(sizes[at] - sizes[0]) }]),
  ),
);

const runs = VARIANTS.map(() => []);
for (let round = 0; round < ROUNDS; round++) {
  for (const [at, code] of codes.entries()) runs[at].push(await measureIsolate(code, at > 0));
}
const cell = (at, step) => {
  const [ms, untracedMs] = [at, 0].map((variant) => runs[variant].map((figures) => figures[step]));
  return `${median(ms).toFixed(1)}${at > 0 ? `, ${spread(ratios(ms, untracedMs))}` : ''}`;
};
const rowOf = (at) => Object.fromEntries(Object.keys(runs[0][0]).map((step) => [step, cell(at, step)]));
printTable(
  `CPU on workerd with sending, in ms and as a ratio: medians of ${ROUNDS} new isolates`,
  Object.fromEntries(VARIANTS.map((name, at) => [name, rowOf(at)])),
);
