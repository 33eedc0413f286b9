// Usage: node bench/report.js [calls] [spans a line]
// Times the command on a span folder of generated calls, and fails if a figure is wrong or a budget is exceeded.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { call, line } from '../test/report/spans.js';

const CALLS = Number(process.argv[2] ?? 1_000_000);
const BUDGET = { seconds: 30, megabytes: 512 };
const REPLICAS = 4;
const SPANS_PER_LINE = Number(process.argv[3] ?? 512);
const BIN = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const PRINT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

/** Every call has its own trace and arguments. One in ten fails and is reworded; the rest have a session each. */
function nthCall(n) {
  const visit = n % 10 === 1 ? n - 1 : n;
  return call({
    at: n * 50,
    ms: 1 + (n % 397) / 10,
    tool: `tool_${visit % 41}`,
    session: `s_${visit.toString(16).padStart(16, '0')}`,
    args: String(n),
    outcome: n % 10 === 0 ? 'tool_error' : 'ok',
    bytes: 200 + (n % 9000),
    attributes: {
      'gen_ai.operation.name': 'execute_tool',
      'jsonrpc.request.id': String(n % 1000),
      'mcp.protocol.version': '2025-11-25',
      'network.transport': 'tcp',
      'gen_ai.tool.call.arguments': JSON.stringify({ order_id: `ord_${n}`, query: '[redacted]', limit: 20 }),
      'gen_ai.tool.call.result': JSON.stringify({ content: [{ type: 'text', text: { id: `ord_${n}`, total: n } }] }),
    },
    with: {
      effect: 'read',
      hash_key_id: '5f0c21aa',
      request_bytes: 64,
      is_empty: false,
      'client.name': `client_${n % 7}`,
      'server.name': 'shop',
      record_ids: [`ord_${n}`],
    },
  });
}

/** Consecutive calls go to different files, so each retry is on another replica than the call it follows. */
function writeSpans(folder) {
  let bytes = 0;
  for (let first = 0; first < CALLS; first += REPLICAS * SPANS_PER_LINE) {
    const spans = Array.from({ length: Math.min(REPLICAS * SPANS_PER_LINE, CALLS - first) }, (_, n) =>
      nthCall(first + n),
    );
    for (let replica = 0; replica < REPLICAS; replica++) {
      const text = line(spans.filter((_, n) => n % REPLICAS === replica));
      appendFileSync(join(folder, `replica-${replica}.jsonl`), text);
      bytes += text.length;
    }
  }
  return bytes;
}

function measure(command, ...args) {
  const startMs = performance.now();
  const result = spawnSync(process.execPath, ['--import', PRINT_PEAK, BIN, command, ...args, '--json'], {
    encoding: 'utf8',
  });
  assert.equal(result.status, 0, result.stderr);
  const seconds = (performance.now() - startMs) / 1000;
  const megabytes = Number(result.stderr) / 1024;
  const within = seconds < BUDGET.seconds && megabytes < BUDGET.megabytes;
  console.log(
    `${command.padEnd(6)}  ${seconds.toFixed(1)} s  ${megabytes.toFixed(0)} MB peak${within ? '' : '  OVER BUDGET'}`,
  );
  if (!within) process.exitCode = 1;
  return JSON.parse(result.stdout);
}

const folder = mkdtempSync(join(tmpdir(), 'mcp-spans-bench-'));
try {
  const megabytes = (writeSpans(folder) / 2 ** 20).toFixed(0);
  console.log(`${CALLS} calls, ${megabytes} MB; Node ${process.version}, ${cpus().length} x ${cpus()[0].model}`);
  const { totals } = measure('report', folder);
  assert.deepEqual([totals.calls, totals.retries], [CALLS, Math.ceil((CALLS - 1) / 10)]);
  const [newest] = measure('calls', folder).calls;
  assert.equal(measure('show', folder, newest.span_id).time, newest.time);
} finally {
  rmSync(folder, { recursive: true });
}
