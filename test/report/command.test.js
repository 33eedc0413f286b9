import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, closeSync, cpSync, existsSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { build } from 'esbuild';
import { describe, expect, onTestFinished, test } from 'vitest';
import { BIN, failure, folder, json, run } from './command.js';
import { hostileSpans, HOSTILE } from './hostile.js';
import { calls, line } from './spans.js';

test.each(['report', 'calls', 'show', 'sessions', 'session', 'compare'])('%s --help', async (command) => {
  const { code, stdout } = await run([command, '--help']);
  expect(code).toBe(0);
  expect(stdout).toMatch(new RegExp(`^Usage: mcp-spans ${command} .*--json.*--since`, 's'));
});

test.each([
  [['reprot'], 'Unknown command "reprot"'],
  [['show', '-'], 'then a span, trace or request id'],
  [['report', '-', '--limit', '5'], "Unknown option '--limit'"],
  [['report', '-', '--outcome', 'error'], 'is not one of ok, unknown_tool'],
  [['report', '-', '--since', '01/02/2026'], '--since takes an age'],
  [['report', '-', '--until', '2026-02-30'], '--until takes an age'],
  [['report', '-', '--since', '1h', '--until', '2h'], 'earlier than --until'],
  [['report', '-', '--fail-under', 'high'], 'from 0 to 100'],
  [['report', '-', '--reason', 'missing'], 'is not one of not_found'],
  [['report', '-', '--status', '4xx'], 'an HTTP status such as 429'],
  [['report', '-', '--trace-url', 'javascript:go({trace_id})'], 'an http or https URL'],
  [['report', '-', '--trace-url', 'http://127.0.0.1/trace'], 'with {trace_id} in it'],
  [['session', '-'], 'then a session, conversation or trace id'],
  [['compare', '-'], 'either --at'],
  [['compare', '-', '--at', '1h', '--releases', 'a,b'], 'either --at'],
  [['compare', '-', '--releases', 'a'], 'two different releases'],
  [['calls', '-', '--follow'], 'not standard input'],
  [['calls', '-', '--limit', '0'], 'whole number above 0'],
  [['calls', '-', '--cursor', 'abc'], '--cursor is not valid'],
])('%j is refused', async (args, message) => {
  expect(await failure(args)).toContain(message);
});

describe('span text stays text', () => {
  const spans = hostileSpans();
  const commands = [
    ['report', '-'],
    ['calls', '-'],
    ['show', '-', spans[0].spanId],
    ['session', '-', 's'],
    ['sessions', '-'],
    ['compare', '-', '--at', '2026-03-01T09:00:05'],
  ];

  test.each([...commands, ...commands.map((args) => [...args, '--json'])].map((args) => [args]))(
    'in %j',
    async (args) => {
      const { stdout } = await run(args, line(spans));
      expect(stdout).toContain('\\u001b[2J');
      expect(stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
      expect(stdout).not.toMatch(/^forged/m);
    },
  );

  test('and JSON gives it back unchanged', async () => {
    expect((await json(['report', '-'], line(spans))).tools[0].tool).toBe(HOSTILE);
  });

  test('even when it names a property of Object', async () => {
    const named = calls(2, { tool: '__proto__', with: { 'client.name': 'constructor' } });
    expect(await json(['report', '-'], line(named))).toMatchObject({
      tools: [{ tool: '__proto__', calls: 2 }],
      clients: [{ client: 'constructor', calls: 2 }],
    });
  });
});

async function runWith(nodeFlags, prepare = () => {}, stdout = 'pipe') {
  const child = spawn(process.execPath, [...nodeFlags, BIN, 'report', folder({ 'a.jsonl': line(calls(3)) })], {
    stdio: ['ignore', stdout, 'pipe'],
  });
  prepare(child);
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  return { code, stderr };
}

test('progress is shown on a terminal and cleared, and nowhere else', async () => {
  const onTerminal = await runWith(['--import', 'data:text/javascript,process.stderr.isTTY=true']);
  expect(onTerminal.stderr).toBe('\r\u001b[KReading: 3 spans\r\u001b[K');
  expect((await runWith([])).stderr).toBe('');
});

test('a closed pipe is not an error', async () => {
  expect(await runWith([], (child) => child.stdout.destroy())).toEqual({ code: 0, stderr: '' });
});

test.runIf(existsSync('/dev/full'))('a full disk is an error, and not one of health', async () => {
  const full = openSync('/dev/full', 'w');
  onTestFinished(() => closeSync(full));
  expect(await runWith([], undefined, full)).toEqual({
    code: 2,
    stderr: expect.stringMatching(/^mcp-spans: Cannot write to standard output: ENOSPC.*\n$/),
  });
});

test('wrap starts without the code that reads spans', async () => {
  const options = { bundle: true, platform: 'node', format: 'esm', packages: 'external', write: false, metafile: true };
  const { metafile } = await build({
    ...options,
    entryPoints: ['src/cli/main.ts'],
    external: ['./*.js'],
  });
  expect(new Set(metafile.inputs['src/cli/main.ts'].imports.map(({ kind }) => kind))).toEqual(
    new Set(['dynamic-import']),
  );
});

test('with no source, MCP_SPANS_DIR is read, or else the folder in the home', async () => {
  const [one] = calls(1);
  const env = { MCP_SPANS_DIR: folder({ 'a.jsonl': line([one]) }) };
  expect((await run(['show', one.spanId], '', env)).stdout).toContain(one.traceId);

  const home = folder();
  const inHome = () =>
    spawnSync(process.execPath, [BIN, 'calls'], { env: { HOME: home, USERPROFILE: home }, encoding: 'utf8' });
  expect(inHome()).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/\.mcp-spans does not exist\. Name a source/),
  });
  cpSync(env.MCP_SPANS_DIR, join(home, '.mcp-spans'), { recursive: true });
  expect(inHome().stdout).toContain(one.spanId);
});

test('--follow prints the newest calls, then each that matches as it ends, until its reader goes', async () => {
  const [old, added, other] = calls(3, (n) => ({ tool: n < 2 ? 'search' : 'other' }));
  const path = folder({ 'a.jsonl': line([old]) });
  const child = spawn(process.execPath, [BIN, 'calls', path, '--follow', '--json', '--tool', 'search']);
  onTestFinished(() => child.kill());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const next = async () => JSON.parse((await lines.next()).value).span_id;
  expect(await next()).toBe(old.spanId);
  appendFileSync(join(path, 'b.jsonl'), line([other, old, added]));
  expect(await next()).toBe(added.spanId);

  child.stdout.destroy();
  appendFileSync(join(path, 'a.jsonl'), line(calls(1)));
  expect(await once(child, 'exit')).toEqual([0, null]);
});
