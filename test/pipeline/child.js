import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { startReceiver, until } from '../support/receiver.js';

export const PRELOAD = ['--import', 'mcp-spans/register'];
export const app = (name) => `./test/pipeline/apps/${name}`;

// Tests run side by side, as most of their time is waiting, so what they start is cleared away after the whole file.
const cleanUps = [];
afterAll(async () => {
  for (const cleanUp of cleanUps.toReversed()) await cleanUp();
});
export const afterFile = (cleanUp) => void cleanUps.push(cleanUp);

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'mcp-spans-'));
  afterFile(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function receiverForTest(options) {
  const receiver = await startReceiver(options);
  afterFile(receiver.close);
  return Object.assign(receiver, { env: { OTEL_EXPORTER_OTLP_ENDPOINT: receiver.url } });
}

/** A Node process with only the given variables, and a bare JSON-RPC client on its standard streams. */
export function run(args, env, binary = process.execPath) {
  const process_ = spawn(binary, args, { env });
  afterFile(() => void process_.kill('SIGKILL'));
  const child = { process: process_, stdout: '', stderr: '', exited: once(process_, 'close') };
  for (const stream of ['stdout', 'stderr']) {
    process_[stream].setEncoding('utf8').on('data', (text) => (child[stream] += text));
  }
  let lastId = 0;
  const messages = () => child.stdout.split('\n').slice(0, -1).map(JSON.parse);
  const send = (method, params, id = ++lastId) => {
    process_.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: id ?? undefined, method, params })}\n`);
    return id;
  };
  const request = (method, params) => {
    const id = send(method, params);
    return until(() => {
      if (process_.exitCode !== null) throw new Error(`exited early: ${child.stderr}`);
      return messages().find((message) => message.id === id && !message.method);
    });
  };
  return Object.assign(child, {
    messages,
    send,
    call: (name, args, _meta) => request('tools/call', { name, arguments: args ?? {}, _meta }),
    async initialize() {
      const clientInfo = { name: 'test-agent', version: '1' };
      await request('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo });
      send('notifications/initialized', {}, null);
      return child;
    },
    close: () => (process_.stdin.end(), child.exited),
    warnings: () => child.stderr.split('\n').filter((line) => line.startsWith('mcp-spans:')),
  });
}

/** Runs a module's text under the preload, to its exit. `tracer` makes spans, with no MCP SDK to load. */
export async function runScript(text, env, flags = PRELOAD) {
  const child = startScript(text, env, flags);
  await child.exited;
  return child;
}

export function startScript(text, env, flags = PRELOAD) {
  const prelude = "import { trace } from '@opentelemetry/api'; const tracer = trace.getTracer('app');";
  return run([...flags, '--input-type=module', '-e', prelude + text], env);
}

export const droppedIn = (lines) =>
  Number(/dropped (\d+) span/.exec(lines.findLast((line) => /dropped/.test(line)))[1]);

/** One `ping` call to a preloaded stdio server, to its exit. */
export async function pingOnce(env, args = [...PRELOAD, app('sdk1.mjs')], binary = process.execPath) {
  const child = await run(args, env, binary).initialize();
  const reply = await child.call('ping');
  const [code] = await child.close();
  if (!reply.result || code !== 0) throw new Error(`exit ${code}, reply ${JSON.stringify(reply)}: ${child.stderr}`);
  return child;
}
