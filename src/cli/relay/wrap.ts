import type { Writable } from 'node:stream';
import { UserError } from '../../user-error.js';
import type { StdioSighting } from '../../taps/stdio/lines.js';
import { relayStdio } from '../../taps/stdio/relay.js';
import { ServerProcess, type Ending } from '../../taps/stdio/server-process.js';
import { RELAY_HELP } from './help.js';
import { startObserver } from '../../relay/observer.js';
import { parseFlags, setupFrom } from './options.js';
import { exitAs, exitCodeOf, say } from '../../relay/process.js';

const PASSED_ON = ['SIGTERM', 'SIGINT', 'SIGHUP', 'SIGQUIT', 'SIGUSR1', 'SIGUSR2'] as const;
const ADVICE = 'The server goes after --, as in: mcp-spans wrap --dir ~/mcp-spans -- uvx mcp-server-git';
/** As in a shell. */
const EXIT = { notRunnable: 126, notFound: 127 };

/** A client stops a server by ending its input. One that stays, with nothing left to answer, gets this long. */
const IDLE_SECONDS = { beforeTerm: 5, beforeKill: 7 };

function failToStart(command: string, { code }: NodeJS.ErrnoException): Ending {
  const isMissing = code === 'ENOENT';
  say(
    isMissing ? `command not found: ${command}. Give its full path, or set PATH.` : `cannot run ${command} (${code}).`,
  );
  return { code: isMissing ? EXIT.notFound : EXIT.notRunnable };
}

function stopWhenIdle(server: ServerProcess, isBusy: () => boolean): void {
  let idleSeconds = 0;
  server.stdout.on('data', () => idleSeconds < IDLE_SECONDS.beforeTerm && (idleSeconds = 0));
  setInterval(() => {
    idleSeconds = isBusy() ? 0 : idleSeconds + 1;
    if (idleSeconds === IDLE_SECONDS.beforeKill) server.signal('SIGKILL');
    if (idleSeconds !== IDLE_SECONDS.beforeTerm) return;
    say(`the server has been idle for ${idleSeconds} s since its input ended; stopping it`);
    server.signal('SIGTERM');
  }, 1000);
}

function flushed(output: Writable): Promise<unknown> {
  return new Promise((resolve) => (output.writableLength > 0 ? output.end(resolve) : resolve(undefined)));
}

export async function run(args: string[]): Promise<void> {
  const dashes = args.indexOf('--');
  // Without the dashes, an unknown option is most likely the server's.
  if (dashes === -1 && !args.includes('--help') && !args.includes('-h')) throw new UserError(ADVICE);
  const { values, positionals } = parseFlags(dashes === -1 ? args : args.slice(0, dashes), {});
  if (values.help) return void process.stdout.write(RELAY_HELP.wrap);
  const [command, ...commandArgs] = args.slice(dashes + 1);
  if (!command || positionals.length > 0) throw new UserError(ADVICE);
  const setup = await setupFrom(values);

  let server: ServerProcess | undefined;
  // The listeners come first: a signal must not find us with a server and without them.
  for (const signal of PASSED_ON) process.on(signal, () => server?.signal(signal));
  const starting = ServerProcess.start(command, commandArgs);
  const client = { input: process.stdin, output: process.stdout };
  const observer = startObserver<StdioSighting>(setup);
  let wasStarted = true;
  const ending = await starting
    .then((started) => {
      server = started;
      started.stdin.once('finish', () =>
        stopWhenIdle(started, () => observer.hasOpenCalls || client.output.writableNeedDrain),
      );
      return relayStdio(client, started, observer);
    })
    // On Windows, it is a shell that finds a command missing, and so only once it has run.
    .catch((error: NodeJS.ErrnoException) => {
      wasStarted = false;
      return failToStart(command, error);
    });
  const wasStopped = server?.wasStopped ?? false;
  observer.note({ from: 'process', atMs: performance.now(), exitCode: exitCodeOf(ending), wasStarted, wasStopped });
  // There is no server left to pass a signal to, and a client that has stopped reading must be able to end us.
  const closed = observer.close();
  for (const signal of PASSED_ON) process.on(signal, () => void closed.then(() => exitAs(ending)));
  await Promise.all([closed, flushed(client.output)]);
  exitAs(ending);
}
