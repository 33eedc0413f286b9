import type { Writable } from 'node:stream';
import { OwedReplies } from '../taps/bytes/owed-replies.js';
import { watchClient } from '../taps/stdio/client-process.js';
import type { Line, StdioSighting } from '../taps/stdio/lines.js';
import { relayStdio, type Client } from '../taps/stdio/relay.js';
import { isStopSignal, ServerProcess, type Ending } from '../taps/stdio/server-process.js';
import { startObserver, type ClosableObserver } from './observer.js';
import { exitAs, exitCodeOf, LEAVE_WITHIN_MS, say } from './process.js';
import type { TracingSetup } from './setup.js';

const PASSED_ON = ['SIGTERM', 'SIGINT', 'SIGHUP', 'SIGQUIT', 'SIGUSR1', 'SIGUSR2'] as const;
/** As in a shell. */
const EXIT = { notRunnable: 126, notFound: 127 };
/** A client stops a server by ending its input. One that stays, with nobody to answer, gets this long. */
const IDLE_SECONDS = { beforeTerm: 5, beforeKill: 7 };
/** What is kept for the spans, of the time between a client's SIGTERM and its SIGKILL. */
const FOR_SPANS_MS = 550;
const KILLED = 'mcp-spans: wrap was killed, so its last calls may have no span';

function failureToStart(command: string, { code }: NodeJS.ErrnoException): Ending {
  const isMissing = code === 'ENOENT';
  say(
    isMissing ? `command not found: ${command}. Give its full path, or set PATH.` : `cannot run ${command} (${code}).`,
  );
  return { code: isMissing ? EXIT.notFound : EXIT.notRunnable };
}

function stopWhenUnwanted(server: ServerProcess, { input, output }: Client, owed: OwedReplies): void {
  const hasClientGone = watchClient();
  let idleSeconds = 0;
  server.stdout.on('data', () => idleSeconds < IDLE_SECONDS.beforeTerm && (idleSeconds = 0));
  const timer = setInterval(() => {
    // Behind what a server does not take, the end of the input cannot be seen.
    const isOrphan = (server.stdin.writableEnded || input.isPaused()) && hasClientGone();
    const isDone = server.stdin.writableFinished && owed.size === 0 && !output.writableNeedDrain;
    idleSeconds = isOrphan || isDone ? idleSeconds + 1 : 0;
    if (idleSeconds === IDLE_SECONDS.beforeKill) server.signal('SIGKILL');
    if (idleSeconds !== IDLE_SECONDS.beforeTerm) return;
    say(
      `the server has been idle for ${idleSeconds} s since its ${isOrphan ? 'client left' : 'input ended'}; stopping it`,
    );
    server.signal('SIGTERM');
  }, 1000);
  void server.ended.then(() => clearInterval(timer));
}

function relay(client: Client, server: ServerProcess, observer: ClosableObserver<Line>): Promise<Ending> {
  const owed = new OwedReplies();
  const note = (line: Line): void => {
    if (line.from === 'client') owed.fromClient(line.frame);
    else owed.fromServer(line.frame);
    observer.note(line);
  };
  const ending = relayStdio(client, server, { ...observer, note });
  stopWhenUnwanted(server, client, owed);
  return ending;
}

function flushed(output: Writable): Promise<unknown> {
  return new Promise((resolve) => (output.writableLength > 0 ? output.end(resolve) : resolve(undefined)));
}

/** A client that has not killed us in its time is not about to. */
function timeForSpansMs(sinceSignalMs: number): number {
  return sinceSignalMs > LEAVE_WITHIN_MS ? LEAVE_WITHIN_MS : Math.max(LEAVE_WITHIN_MS - sinceSignalMs, FOR_SPANS_MS);
}

/** Runs the server, and ends the process as the server ended. */
export async function runWrap(command: string, args: readonly string[], setup: TracingSetup): Promise<never> {
  let signalledAtMs: number | undefined;
  let onStopSignal: ((signal: NodeJS.Signals) => void) | undefined;
  // The listeners come first: a signal must not find us with a server and without them.
  for (const signal of PASSED_ON) {
    process.on(signal, () => {
      server?.signal(signal);
      if (!isStopSignal(signal)) return;
      signalledAtMs = performance.now();
      onStopSignal?.(signal);
    });
  }
  let failure: Ending | undefined;
  const fail = (error: NodeJS.ErrnoException): Ending => (failure = failureToStart(command, error));
  const server = await ServerProcess.start(command, args, { ifKilled: KILLED }).catch(
    (error: Error) => void fail(error),
  );
  const client = { input: process.stdin, output: process.stdout };
  const observer = startObserver<StdioSighting>(setup);

  // After the end of the input, SIGTERM is the last step before SIGKILL, so the spans cannot wait for a slow server.
  onStopSignal = (signal) => {
    if (signal === 'SIGTERM' && client.input.readableEnded)
      setTimeout(() => void observer.close(FOR_SPANS_MS), LEAVE_WITHIN_MS - FOR_SPANS_MS);
  };
  // On Windows, it is a shell that finds a command missing, and so only now.
  const ending = server ? await relay(client, server, observer).catch(fail) : failure!;
  const atMs = performance.now();
  const facts = { exitCode: exitCodeOf(ending), wasStarted: !failure, wasStopped: server?.wasStopped ?? false };
  observer.note({ from: 'process', atMs, ...facts });

  const closed = observer.close(signalledAtMs === undefined ? Infinity : timeForSpansMs(atMs - signalledAtMs));
  // A client that has stopped reading must be able to end us.
  const hurried = new Promise((resolve) => (onStopSignal = () => resolve(observer.close(LEAVE_WITHIN_MS))));
  await Promise.race([Promise.all([closed, flushed(client.output)]), hurried]);
  server?.dismissWatchdog();
  return exitAs(ending);
}
