import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { startReceiver, until } from '../support/receiver.js';

export const BIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
export const app = (name) => fileURLToPath(new URL(`apps/${name}`, import.meta.url));

export const callOf = (id, name, args = {}) => ({
  jsonrpc: '2.0',
  id,
  method: 'tools/call',
  params: { name, arguments: args },
});
export const replyOf = (id, text = 'done', more = {}) => ({
  jsonrpc: '2.0',
  id,
  result: { content: [{ type: 'text', text }], ...more },
});
export const lineOf = (message) => `${JSON.stringify(message)}\n`;
export const outcomeOf = ({ attributes }) => attributes['mcp_spans.outcome'];
export const summaryOf = (span) => `${span.attributes['gen_ai.tool.name']} ${outcomeOf(span)}`;
export const byStart = (a, b) => Number(BigInt(a.startTimeUnixNano) - BigInt(b.startTimeUnixNano));

/** Runs a command of ours with a receiver of its own. Its output is gathered unless `isRead` is false. */
export async function start(
  command,
  args,
  { env, node = process.execPath, nodeFlags = [], answer, delayMs, isRead = true } = {},
) {
  const receiver = await startReceiver({ answer, delayMs });
  const child = spawn(node, [...nodeFlags, BIN, command, '--endpoint', receiver.url, ...args], {
    env: { PATH: process.env.PATH, ...env },
  });
  const [stdout, stderr] = [[], []];
  if (isRead) child.stdout.on('data', (chunk) => stdout.push(chunk));
  child.stderr.on('data', (chunk) => stderr.push(chunk));
  child.stdin.on('error', () => {});
  const ended = once(child, 'close').then(async ([code, signal]) => (await receiver.close(), signal ?? code));
  return {
    child,
    receiver,
    /** The exit code or signal. */
    ended,
    stdout: () => Buffer.concat(stdout),
    stderr: () => Buffer.concat(stderr).toString(),
    stop: () => (child.kill(), ended),
    /** The spans of the calls that `matches`, in the order that they began, once there are this many. */
    async calls(count = 0, matches = () => true) {
      await until(() => receiver.calls().filter(matches).length >= count);
      return receiver.calls().filter(matches).sort(byStart);
    },
  };
}

/** Options for a command whose reading thread dies of a message with FATAL in it, hangs on ENDLESS and keeps 64 MB for GREEDY. */
export const WITH_FRAIL_READER = { nodeFlags: ['--require', app('frail-threads.cjs')] };

export const startWrap = (server, flags = [], options) => start('wrap', [...flags, '--', ...server], options);

export async function startProxy(to, flags = [], options) {
  const proxy = await start('proxy', ['--to', to, '--port', '0', ...flags], options);
  const [, url] = await until(() => /^listening on (http:\/\/127\.0\.0\.1:\d+)$/m.exec(proxy.stderr()));
  return { ...proxy, url };
}
