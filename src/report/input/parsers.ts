import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { BlockSummary, Intake, IntakeShare } from './intake.js';

/** Below this, a thread would take longer to start than to help. */
const BYTES_BEFORE_THREADS = 4 * 1024 * 1024;
/** Each takes some 80 MB. */
const MOST_THREADS = 2;
/** Enough that a thread does not run dry while the main one parses a block. */
const BLOCKS_AHEAD = 3;

/** Parses blocks on the other cores, and on this one whenever they are busy. */
export class Parsers {
  readonly #intake: Intake;
  readonly #onSpans: (count: number) => void;
  #threads: ParserThread[] | undefined;
  #bytes = 0;

  constructor(intake: Intake, onSpans: (count: number) => void) {
    this.#intake = intake;
    this.#onSpans = onSpans;
  }

  parse(block: Buffer): Promise<BlockSummary> {
    this.#bytes += block.length;
    if (this.#bytes > BYTES_BEFORE_THREADS) {
      const length = Math.min(availableParallelism() - 1, MOST_THREADS);
      this.#threads ??= Array.from({ length }, () => new ParserThread(this.#intake));
    }
    const free = this.#threads?.find(({ backlog }) => backlog < BLOCKS_AHEAD);
    const summary = free ? free.ask<BlockSummary>(block) : Promise.resolve(this.#intake.addBlock(block));
    // A failure is seen by the caller, who awaits the summaries once all the files are read.
    summary.then(({ spans }) => this.#onSpans(spans)).catch(() => {});
    return summary;
  }

  /** Brings what the other threads collected into this thread's intake. */
  async gather(): Promise<void> {
    for (const thread of this.#threads ?? []) {
      const share = await thread.ask<IntakeShare>('share');
      await thread.stop();
      this.#intake.merge(share);
    }
  }

  async stop(): Promise<void> {
    for (const thread of this.#threads ?? []) await thread.stop();
  }
}

class ParserThread {
  readonly #worker: Worker;
  readonly #waiting: { resolve(answer: unknown): void; reject(error: Error): void }[] = [];
  #failure: Error | undefined;

  constructor({ collector }: Intake) {
    this.#worker = new Worker(new URL('./parser-thread.js', import.meta.url), { workerData: collector.job })
      .on('message', (answer) => this.#waiting.shift()?.resolve(answer))
      .on('error', (error: Error) => {
        this.#failure = error;
        for (const question of this.#waiting.splice(0)) question.reject(error);
      });
  }

  get backlog(): number {
    return this.#waiting.length;
  }

  ask<Answer>(question: Buffer | 'share'): Promise<Answer> {
    if (this.#failure) throw this.#failure;
    this.#worker.postMessage(question, question === 'share' ? [] : [question.buffer as ArrayBuffer]);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  async stop(): Promise<void> {
    await this.#worker.terminate();
  }
}
