import { createInterface } from 'node:readline';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import type { Expanded } from '../../clients/expand.js';
import { withHome } from '../../clients/folders.js';
import { fieldsOf, type Fields } from '../../methods/fields.js';
import { duration, shortened } from '../../report/format.js';
import { ServerProcess, type Ending } from '../../taps/stdio/server-process.js';
import { VERSION } from '../../version.js';
import { hider } from './hide.js';

export interface Trial {
  readonly ok: boolean;
  readonly detail: string;
  /** An excerpt, if it failed. */
  readonly stderr: readonly string[];
}

const HANDSHAKE_SECONDS = 15;
const GRACE_MS = 1000;
const STDERR = { keptCharacters: 64 * 1024, linesAtEachEnd: 10, lineLength: 300 };
const STACK_FRAME = /^\s+at \S/;

const clientInfo = { name: 'mcp-spans-doctor', version: VERSION };
const INITIALIZE = { method: 'initialize', params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo } };
/** For a server that speaks only the protocol that has no `initialize`. */
const DISCOVER = {
  method: 'server/discover',
  params: {
    _meta: {
      'io.modelcontextprotocol/protocolVersion': '2026-07-28',
      'io.modelcontextprotocol/clientCapabilities': {},
      'io.modelcontextprotocol/clientInfo': clientInfo,
    },
  },
};

const after = <T>(ms: number, value?: T): Promise<T | undefined> => sleep(ms, value, { ref: false });

function messageIn(line: string): Fields {
  try {
    return fieldsOf(JSON.parse(line));
  } catch {
    return {};
  }
}

function endingText(ending: Ending): string {
  return `it ${'code' in ending ? `exited with ${ending.code}` : `died of ${ending.signal}`} before the handshake`;
}

/** Gives what went wrong, if anything did. */
async function shakeHands(server: ServerProcess): Promise<string | undefined> {
  const send = (message: object): unknown => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  send({ id: 1, ...INITIALIZE });
  let refusal: string | undefined;
  for await (const line of createInterface({ input: server.stdout })) {
    const { id, result, error } = messageIn(line);
    if ((id !== 1 && id !== 2) || !(result ?? error)) continue;
    if (result && id === 1) send({ method: 'notifications/initialized' });
    if (result) return undefined;
    if (refusal) break;
    refusal = `it refused the handshake: ${String(fieldsOf(error).message)}`;
    send({ id: 2, ...DISCOVER });
    void after(GRACE_MS).then(() => server.stdin.end());
  }
  return refusal ?? endingText(await server.ended);
}

async function stop(server: ServerProcess): Promise<void> {
  server.stdin.end();
  server.stdout.resume();
  for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
    if (await Promise.race([server.ended, after(GRACE_MS)])) break;
    server.signal(signal);
  }
  // A process that left the server's group may hold the pipes open.
  await Promise.race([finished(server.stderr!).catch(() => {}), after(GRACE_MS)]);
  for (const stream of [server.stdout, server.stderr!]) stream.destroy();
}

/** Some runtimes give the cause before the stack, and some after. */
function excerptOf(text: string): string[] {
  const lines = text.split(/\r\n?|\n/).filter((line) => line.trim() !== '' && !STACK_FRAME.test(line));
  const cut = lines.length - 2 * STDERR.linesAtEachEnd;
  const kept = cut > 1 ? lines.toSpliced(STDERR.linesAtEachEnd, cut, '…') : lines;
  return kept.map((line) => shortened(line.replaceAll('\t', '  ').trimEnd(), STDERR.lineLength));
}

/** Starts the server itself, with no `wrap` before it and with tracing off, so that nothing is stored. */
export async function tryToStart({ words, env, cwd }: Expanded): Promise<Trial> {
  const [command = '', ...args] = words;
  const hide = hider(args, env);
  const startMs = performance.now();
  let server: ServerProcess;
  try {
    const variables = { ...process.env, ...env, OTEL_SDK_DISABLED: 'true' };
    server = await ServerProcess.start(withHome(command), args, { cwd, env: variables, stderr: 'pipe' });
  } catch (error) {
    return { ok: false, detail: `it cannot be started (${(error as NodeJS.ErrnoException).code})`, stderr: [] };
  }
  let stderr = '';
  server.stdin.on('error', () => {});
  server.stderr!.setEncoding('utf8').on('data', (text: string) => {
    stderr += text;
    // A value that is cut in two could not be hidden, so the cut takes the rest of its word.
    if (stderr.length > STDERR.keptCharacters) stderr = stderr.slice(-STDERR.keptCharacters / 2).replace(/^\S*/, '');
  });
  const fault = await Promise.race([
    shakeHands(server).catch(({ code }: NodeJS.ErrnoException) => `it cannot be started (${code})`),
    after(HANDSHAKE_SECONDS * 1000, `it did not answer the handshake in ${HANDSHAKE_SECONDS} s`),
  ]);
  const tookMs = Math.round(performance.now() - startMs);
  await stop(server);
  if (fault === undefined) return { ok: true, detail: `started in ${duration(tookMs)}`, stderr: [] };
  const detail = shortened(hide(fault), STDERR.lineLength);
  return { ok: false, detail, stderr: excerptOf(hide(stripVTControlCharacters(stderr))) };
}
