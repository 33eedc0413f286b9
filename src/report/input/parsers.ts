import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { parseBlock, type ParsedBlock } from './batch.js';

/** Below this, a thread would take longer to start than to help. */
const BYTES_BEFORE_THREAD = 4 * 1024 * 1024;
/** Enough that the thread does not run dry while the main one parses a block. */
const BLOCKS_AHEAD = 4;

interface Job {
  parsed?: ParsedBlock;
  readonly take: (parsed: ParsedBlock) => void;
}

/**
 * Parses blocks on another core, and on this one whenever that is busy. Hands them on in the order given. A third thread
 * would take 60 MB and gain little, as half the work is the store's.
 */
export class Parsers {
  readonly #jobs: Job[] = [];
  #thread: ParserThread | undefined;
  #bytes = 0;

  /** The block is used up. */
  async parse(block: Buffer, keepsBodies: boolean, take: Job['take']): Promise<void> {
    this.#bytes += block.length;
    if (this.#bytes > BYTES_BEFORE_THREAD && availableParallelism() > 1) this.#thread ??= new ParserThread();
    // The thread's answers come in only now.
    if (this.#thread) await setImmediate();
    const job: Job = { take };
    this.#jobs.push(job);
    if (this.#thread && this.#thread.backlog < BLOCKS_AHEAD) this.#thread.parse(block, keepsBodies, job);
    else job.parsed = parseBlock(block, keepsBodies);
    this.#handOn();
  }

  async finish(): Promise<void> {
    await this.#thread?.done;
    this.#handOn();
  }

  /** It can be used again afterwards. */
  async stop(): Promise<void> {
    await this.#thread?.stop();
    this.#thread = undefined;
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
  readonly #worker = new Worker(new URL('./parser-thread.js', import.meta.url), {
    resourceLimits: { maxYoungGenerationSizeMb: 12 },
  })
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
