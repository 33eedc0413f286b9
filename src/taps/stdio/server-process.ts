import { spawn, type ChildProcess, type ChildProcessByStdio } from 'node:child_process';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import spawnAnywhere from 'cross-spawn';

export type Ending = { readonly code: number } | { readonly signal: NodeJS.Signals };

interface StartOptions {
  readonly cwd?: string;
  readonly env?: NodeJS.ProcessEnv;
  readonly stderr?: 'inherit' | 'pipe';
  /** A line for stderr, should we be killed before `dismissWatchdog`, even after the server's end. */
  readonly ifKilled?: string;
}

type Child = ChildProcessByStdio<Writable, Readable, Readable | null>;

export const isStopSignal = (signal: NodeJS.Signals): boolean => !signal.startsWith('SIGUSR');

const HAS_GROUPS = process.platform !== 'win32';
const APART = { detached: HAS_GROUPS, windowsHide: true };
/** MCP clients send SIGKILL two seconds after SIGTERM, and the spans need some of that time. */
const LEFTOVERS_GRACE_MS = 1000;
const POLL_MS = 10;
/**
 * Its input ends when we do, even by SIGKILL, which we can neither pass on nor report ourselves. A line on that input
 * says that the server has ended.
 */
const WATCHDOG = `
  trap '' PIPE; stays=no
  if read _; then read _; else kill -s TERM -- "-$1" 2>/dev/null && stays=yes; fi
  [ -n "$2" ] && echo "$2" >&2
  exec 2>/dev/null
  [ "$stays" = yes ] && sleep 1 && kill -s KILL -- "-$1"`;

/**
 * The wrapped command and all that it starts. They have a process group of their own, since a signal sent to a shell
 * or a launcher alone leaves the server behind it running.
 */
export class ServerProcess {
  readonly stdin: Writable;
  readonly stdout: Readable;
  /** Null unless a pipe was asked for. */
  readonly stderr: Readable | null;
  /** Settles once the command has ended and nothing that it started is left. */
  readonly ended: Promise<Ending>;
  readonly #pid: number;
  readonly #watchdog: ChildProcess | undefined;
  readonly #hasLastWords: boolean;
  #wasAskedToStop = false;
  #wasStopped = false;
  #isGone = false;

  /** Rejects with the system's error if the command cannot be run. */
  static async start(
    command: string,
    args: readonly string[],
    { stderr = 'inherit', ifKilled, ...place }: StartOptions = {},
  ): Promise<ServerProcess> {
    const child = spawnAnywhere(command, args, { ...APART, ...place, stdio: ['pipe', 'pipe', stderr] });
    await once(child, 'spawn');
    return new ServerProcess(child as Child, ifKilled);
  }

  private constructor(child: Child, ifKilled = '') {
    this.stdin = child.stdin;
    this.stdout = child.stdout;
    this.stderr = child.stderr;
    this.#pid = child.pid!;
    if (HAS_GROUPS) this.#watchdog = helper('/bin/sh', ['-c', WATCHDOG, 'sh', String(this.#pid), ifKilled], 'inherit');
    this.#hasLastWords = ifKilled !== '';
    this.ended = this.#outlast(once(child, 'exit') as Promise<[number, NodeJS.Signals | null]>);
  }

  /** Whether it was sent a signal to stop it. */
  get wasStopped(): boolean {
    return this.#wasStopped;
  }

  signal(signal: NodeJS.Signals): void {
    this.#wasStopped ||= isStopSignal(signal);
    this.#wasAskedToStop ||= signal === 'SIGTERM' || signal === 'SIGINT';
    if (HAS_GROUPS) this.#signalGroup(signal);
    else if (!this.#isGone) helper('taskkill', ['/pid', String(this.#pid), '/t', '/f'], 'ignore');
  }

  dismissWatchdog(): void {
    this.#watchdog?.kill('SIGKILL');
  }

  async #outlast(exit: Promise<[number, NodeJS.Signals | null]>): Promise<Ending> {
    const [code, signal] = await exit;
    if (HAS_GROUPS) await this.#clearGroup();
    this.#isGone = true;
    if (this.#hasLastWords) this.#watchdog?.stdin?.on('error', () => {}).write('\n');
    else this.dismissWatchdog();
    return signal ? { signal } : { code };
  }

  async #clearGroup(): Promise<void> {
    // Many servers take a second signal as the order to drop everything.
    if (!this.#wasAskedToStop) this.#signalGroup('SIGTERM');
    const untilMs = performance.now() + LEFTOVERS_GRACE_MS;
    while (this.#signalGroup(0) && performance.now() < untilMs) await sleep(POLL_MS);
    this.#signalGroup('SIGKILL');
  }

  /** Whether any process was there to get it. */
  #signalGroup(signal: NodeJS.Signals | 0): boolean {
    try {
      return !this.#isGone && process.kill(-this.#pid, signal);
    } catch {
      return false;
    }
  }
}

/** An image may have no shell; the server runs all the same. */
function helper(command: string, args: readonly string[], stderr: 'inherit' | 'ignore'): ChildProcess {
  return spawn(command, args, { ...APART, stdio: ['pipe', 'ignore', stderr] }).on('error', () => {});
}
