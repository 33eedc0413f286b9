import { constants } from 'node:os';
import { guard } from '../../telemetry/diagnostics.js';
import { settleOpenCalls } from '../../telemetry/open-calls.js';
import type { Pipeline } from '../open.js';
import { WAITS } from '../delivery/waits.js';

const SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP'] as const;
/** For calls that can still be answered after a stdio server's input has ended. */
const GRACE_MS = 700;

/** Flushes on every way out of the process, and changes none of them. */
export class ExitWatch {
  /** An exporter of the program's cannot work while the thread blocks, so it is flushed before, where that can be. */
  hasExporter = false;
  readonly #pipeline: Pipeline;
  #stdin: NodeJS.ReadStream | undefined;
  #isWatching = true;
  #watchesKill = false;

  constructor(pipeline: Pipeline) {
    this.#pipeline = pipeline;
    process.on('beforeExit', this.#onIdle).on('exit', this.#finish);
    for (const signal of SIGNALS) process.prependOnceListener(signal, this.#onSignal);
  }

  servingStdio(): void {
    this.#stdin ??= process.stdin.once('end', this.#onStdinEnd);
  }

  stop(): void {
    this.#isWatching = false;
    process.off('beforeExit', this.#onIdle).off('exit', this.#finish);
    for (const signal of SIGNALS) process.off(signal, this.#onSignal);
    this.#stdin?.off('end', this.#onStdinEnd);
  }

  readonly #finish = (): void => {
    this.stop();
    settleOpenCalls('connection_closed');
    guard('flushing at exit', () => this.#pipeline.closeNow());
  };

  readonly #onIdle = (): void => {
    if (this.hasExporter) settleOpenCalls('connection_closed');
    this.#pipeline.send();
  };

  readonly #onStdinEnd = (): void => {
    this.#pipeline.send();
    setTimeout(() => {
      settleOpenCalls('connection_closed', true);
      void this.#pipeline.tracerProvider.forceFlush();
    }, GRACE_MS).unref();
  };

  /** It goes first and removes itself, so that the program's own listeners see the listeners they would have seen. */
  readonly #onSignal = (signal: NodeJS.Signals): void => {
    if (process.listenerCount(signal) === 0) return void this.#dieOf(signal);
    // The program may live on, so open calls stay open.
    this.#pipeline.send();
    this.#watchKill();
    setImmediate(() => this.#isWatching && process.prependOnceListener(signal, this.#onSignal)).unref();
  };

  async #dieOf(signal: NodeJS.Signals): Promise<void> {
    if (this.hasExporter) {
      this.stop();
      settleOpenCalls('connection_closed');
      await this.#pipeline.shutdown(WAITS.exit);
    } else this.#finish();
    process.kill(process.pid, signal);
  }

  /** A handler may remove itself and raise the signal again, which ends the process with no exit event. */
  #watchKill(): void {
    if (this.#watchesKill) return;
    this.#watchesKill = true;
    const kill = process.kill.bind(process);
    process.kill = (pid, signal = 'SIGTERM'): true => {
      const raised = SIGNALS.find((name) => name === signal || constants.signals[name] === signal);
      const isFatal = raised && process.listeners(raised).every((listener) => listener === this.#onSignal);
      if (this.#isWatching && pid === process.pid && isFatal) this.#finish();
      return kill(pid, signal);
    };
  }
}
