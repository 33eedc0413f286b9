// Usage: node bench/report.js [calls] [spans a line] [calls a session]
// Times the command on a folder of generated calls, against only reading and parsing that folder on one thread.
// The targets, for a million: 0.7x of that, in 512 MB; any question on the loaded calls, and a new call, within a second.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { call, line } from '../test/report/spans.js';

const CALLS = Number(process.argv[2] ?? 1_000_000);
const REPLICAS = 4;
const SPANS_PER_LINE = Number(process.argv[3] ?? 512);
const CALLS_PER_SESSION = Number(process.argv[4] ?? 1);
const SMALL_FILES = 3_000;
const QUESTIONS = fileURLToPath(new URL('report-questions.js', import.meta.url));
const BIN = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const PRINT_USAGE = 'process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';
const READ_AND_PARSE = `
  import { createReadStream, readdirSync } from 'node:fs';
  for (const name of readdirSync(process.argv[1])) {
    let rest = '';
    for await (const text of createReadStream(process.argv[1] + '/' + name, { encoding: 'utf8', highWaterMark: 2 ** 19 })) {
      const lines = (rest + text).split('\\n');
      rest = lines.pop();
      for (const line of lines) JSON.parse(line);
    }
  }`;

/** Every call has its own trace and arguments. One in ten fails and is retried; by default the rest have a session each. */
function nthCall(n) {
  const visit = n % 10 === 1 ? n - 1 : n;
  return call({
    at: n * 50,
    ms: 1 + (n % 397) / 10,
    tool: `tool_${visit % 41}`,
    session: `s_${Math.floor(visit / CALLS_PER_SESSION)
      .toString(16)
      .padStart(16, '0')}`,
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
      text_bytes: 160 + (n % 9000),
      ...(n % 10 === 0 && { error_reason: 'not_found', error_outline: 'Order … not found' }),
      is_empty: false,
      'client.name': `client_${n % 7}`,
      'server.name': 'shop',
      'server.version': n < CALLS / 2 ? '1.4.0' : '1.5.0',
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

function time(...args) {
  const startMs = performance.now();
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--import', `data:text/javascript,${PRINT_USAGE}`, ...args],
    {
      encoding: 'utf8',
    },
  );
  const seconds = (performance.now() - startMs) / 1000;
  assert.equal(status, 0, stderr);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr.trim().split('\n').at(-1));
  return { stdout, seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024 };
}

function print(name, { seconds, cpuSeconds, megabytes }, baseline) {
  const wall = `${seconds.toFixed(1)} s (${(seconds / baseline.seconds).toFixed(2)}x)`;
  const cpu = `${cpuSeconds.toFixed(1)} s of CPU (${(cpuSeconds / baseline.cpuSeconds).toFixed(2)}x)`;
  console.log(`${name.padEnd(15)} ${wall}, ${cpu}, ${megabytes.toFixed(0)} MB at most`);
}

/** Each process under `wrap` writes a file of its own. */
function compareSmallFiles() {
  const [one, many] = ['one', 'many'].map((name) => mkdtempSync(join(folder, name)));
  for (let n = 0; n < SMALL_FILES; n++) {
    const text = line([nthCall(n)]);
    appendFileSync(join(one, 'all.jsonl'), text);
    appendFileSync(join(many, `${n}.jsonl`), text);
  }
  console.log(`${SMALL_FILES} calls:`);
  const baseline = time(BIN, 'report', one);
  print('in one file', baseline, baseline);
  print('in a file each', time(BIN, 'report', many), baseline);
}

const folder = mkdtempSync(join(tmpdir(), 'mcp-spans-bench-'));
try {
  const megabytes = (writeSpans(folder) / 2 ** 20).toFixed(0);
  console.log(`${CALLS} calls, ${megabytes} MB; Node ${process.version}, ${cpus().length} x ${cpus()[0].model}`);
  const baseline = time('--input-type=module', '--eval', READ_AND_PARSE, folder);
  print('read and parse', baseline, baseline);
  const measure = (name, ...args) => {
    const run = time(BIN, 'report', folder, ...args, '--json');
    print(name, run, baseline);
    return JSON.parse(run.stdout);
  };

  const { totals } = measure('report');
  assert.equal(totals.calls, CALLS);
  if (CALLS_PER_SESSION === 1) assert.equal(totals.retries, Math.ceil((CALLS - 1) / 10));
  const page = join(folder, 'report.html');
  measure('report --html', '--html', page);
  console.log(`${''.padEnd(15)} the page is ${(statSync(page).size / 1e6).toFixed(1)} MB`);
  console.log(`Questions on the loaded calls:\n${time(QUESTIONS, folder).stdout.trimEnd()}`);
  compareSmallFiles();
} finally {
  rmSync(folder, { recursive: true });
}
