import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { readFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { guard, warnOnce } from '../../../telemetry/diagnostics.js';
import type { Progress } from '../progress.js';
import { hasPreloadFlag } from './imported-sdks.js';

const ADVICE =
  'no call is recorded: this program speaks MCP with code that module hooks cannot see, such as a bundle. Run it under `mcp-spans wrap` (over HTTP, behind `mcp-spans proxy`), or pass each server and client to instrument()';
const TIME_TO_LOAD_MS = 5_000;
const RESPONSE_FINISHED = 'http.server.response.finish';
/** A server names itself in its first reply, on both eras of the protocol. */
const FIRST_REPLY = /^\s*\{(?=.*"jsonrpc").*serverInfo"/;
const WRITES_READ = 20;
const LONGEST_WRITE_READ = 1_000_000;

/** Without a preload flag, any SDK in reach is hooked, though the program may not use it. */
const isHooked = ({ hasHookedSdk, hasTappedTransport, wasGivenObject }: Progress): boolean =>
  (hasPreloadFlag() ? hasHookedSdk : hasTappedTransport) || wasGivenObject;

function sawMcp(progress: Progress): void {
  if (!isHooked(progress)) warnOnce(ADVICE);
}

/** Reads the first few writes, and then leaves the stream as it was. */
function watchWrites(stdout: NodeJS.WriteStream, progress: Progress): void {
  if (isHooked(progress) || Object.hasOwn(stdout, 'write')) return;
  let left = WRITES_READ;
  const write = function (this: unknown, ...args: [string | Uint8Array]): boolean {
    guard('looking for an MCP server', () => {
      const [chunk] = args;
      const isMcp = left > 0 && chunk.length <= LONGEST_WRITE_READ && FIRST_REPLY.test(Buffer.from(chunk).toString());
      if (isMcp) sawMcp(progress);
      left = isMcp || isHooked(progress) ? 0 : left - 1;
      if (left <= 0 && stdout.write === write) Reflect.deleteProperty(stdout, 'write');
    });
    return (Object.getPrototypeOf(stdout) as typeof stdout).write.apply(this, args);
  };
  stdout.write = write;
}

/** Node sets up the stream when it is first asked for, and that stays the program's doing. */
function watchStdout(progress: Progress): void {
  const original = Object.getOwnPropertyDescriptor(process, 'stdout');
  if (!original?.configurable || !original.get) return watchWrites(process.stdout, progress);
  const get = (): NodeJS.WriteStream => {
    const stdout = original.get!.call(process) as NodeJS.WriteStream;
    // Other code may have put its own getter around this one.
    if (Object.getOwnPropertyDescriptor(process, 'stdout')?.get !== get) return stdout;
    Object.defineProperty(process, 'stdout', original);
    watchWrites(stdout, progress);
    return stdout;
  };
  Object.defineProperty(process, 'stdout', { ...original, get });
}

function watchResponses(progress: Progress): void {
  const onResponse = (message: unknown): void => {
    const { request, response } = message as { request: IncomingMessage; response: ServerResponse };
    const { accept = '', 'mcp-protocol-version': version } = request.headers;
    const isMcp =
      version !== undefined || (accept.includes('application/json') && accept.includes('text/event-stream'));
    if (isMcp && request.method === 'POST' && response.statusCode < 300) sawMcp(progress);
    if (isHooked(progress)) unsubscribe(RESPONSE_FINISHED, onResponse);
  };
  subscribe(RESPONSE_FINISHED, onResponse);
}

/** The only sign of a client, or of a server that nobody has called yet. */
function watchMainScript(progress: Progress): void {
  const read = (): void => {
    process.off('exit', read);
    try {
      const script = progress.hasHookedSdk || progress.wasGivenObject ? undefined : readFileSync(process.argv[1] ?? '');
      if (script?.includes('tools/call') && script.includes('notifications/initialized')) sawMcp(progress);
    } catch {
      // There may be no script.
    }
  };
  process.on('exit', read);
  setTimeout(read, TIME_TO_LOAD_MS).unref();
}

let isWatching = false;

/** A user may not know that someone else's server is a bundle, and would see neither spans nor a reason. */
export function noticeUnhookedMcp(progress: Progress): void {
  if (isWatching) return;
  isWatching = true;
  watchMainScript(progress);
  guard('looking for an MCP server', () => {
    watchStdout(progress);
    watchResponses(progress);
  });
}
