import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { Abridger } from './abridger.js';
import { parseBlock, type ParsedBlock } from './batch.js';

/** Below this, a thread would take longer to start than to help. */
const BYTES_BEFORE_THREADS = 4 * 1024 * 1024;
/** Each takes some 50 MB. */
const MOST_THREADS = 2;
/** Enough that a thread does not run dry while the main one parses a block. */
const BLOCKS_AHEAD = 4;

interface Job {
  parsed?: ParsedBlock;
  readonly take: (parsed: ParsedBlock) => void;
}

/** Parses blocks on the other cores, and on this one whenever they are busy. Hands them on in the order given. */
export class Parsers {
  readonly #abridger = new Abridger();
  readonly #jobs: Job[] = [];
  #threads: ParserThread[] = [];
  #bytes = 0;

  /** The block is used up. */
  async parse(block: Buffer, keepsBodies: boolean, take: Job['take']): Promise<void> {
    this.#bytes += block.length;
    if (this.#bytes > BYTES_BEFORE_THREADS) {
      while (this.#threads.length < Math.min(availableParallelism() - 1, MOST_THREADS))
        this.#threads.push(new ParserThread());
      // The threads' answers come in only now.
      await setImmediate();
    }
    const job: Job = { take };
    this.#jobs.push(job);
    const free = this.#threads.find(({ backlog }) => backlog < BLOCKS_AHEAD);
    if (free) free.parse(block, keepsBodies, job);
    else job.parsed = parseBlock(block, this.#abridger, keepsBodies);
    this.#handOn();
  }

  async finish(): Promise<void> {
    for (const thread of this.#threads) await thread.done;
    this.#handOn();
  }

  /** It can be used again afterwards. */
  async stop(): Promise<void> {
    for (const thread of this.#threads.splice(0)) await thread.stop();
    this.#jobs.length = 0;
    this.#bytes = 0;
  }

  #handOn(): void {
    for (let [job] = this.#jobs; job?.parsed; [job] = this.#jobs) {
      this.#jobs.shift();
      job.take(job.parsed);
    }
  }
}

class ParserThread {
  /** Settles when the last job given is parsed. */
  done: Promise<void> = Promise.resolve();
  readonly #waiting: { job: Job; resolve: () => void; reject: (error: Error) => void }[] = [];
  #failure: Error | undefined;
  readonly #worker = new Worker(new URL('./parser-thread.js', import.meta.url))
    .on('message', (parsed: ParsedBlock) => {
      const next = this.#waiting.shift();
      if (next) next.job.parsed = parsed;
      next?.resolve();
    })
    .on('error', (error: Error) => {
      this.#failure = error;
      for (const { reject } of this.#waiting.splice(0)) reject(error);
    });

  get backlog(): number {
    return this.#waiting.length;
  }

  parse(block: Buffer, keepsBodies: boolean, job: Job): void {
    if (this.#failure) throw this.#failure;
    this.#worker.postMessage({ block, keepsBodies }, [block.buffer as ArrayBuffer]);
    this.done = new Promise((resolve, reject) => this.#waiting.push({ job, resolve, reject }));
    // A failure is seen with the next block, or at the end.
    this.done.catch(() => {});
  }

  async stop(): Promise<void> {
    await this.#worker.terminate();
  }
}
