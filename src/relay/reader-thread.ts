import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { PROGRESS, type Batch, type ThreadData } from './thread-state.js';

/** V8 would let a heap that holds next to nothing take tens of megabytes. */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 3, maxOldGenerationSizeMb: 1024 };
/** Half of what a call may be held, so that a busy machine does not break that promise. */
const LONGEST_PAUSE_MS = 50;

/**
 * The relay's own thread takes no such limits, and steady traffic would grow its young generation to 32 MB. V8 resets
 * the first flag whenever a thread starts, hence not before.
 */
function keepHeapsSmall(): void {
  setFlagsFromString('--semi-space-growth-factor=1 --heap-growing-percent=30');
}

/** The relay's end of one thread that runs `thread.ts`. */
export class ReaderThread {
  /** Settles with the cause of a failure, or nothing if it finished. An error's text may quote data, so it is left out. */
  readonly ended: Promise<string | undefined>;
  readonly startMs = performance.now();
  readonly #progress = new Int32Array(
    new SharedArrayBuffer(Object.keys(PROGRESS).length * Int32Array.BYTES_PER_ELEMENT),
  );
  #worker: Worker | undefined;
  #cause: string | undefined;
  #batchesTaken = 0;
  #placeOfVainPause: string | undefined;

  constructor(data: Omit<ThreadData, 'progress'>, onServiceName: (name: string) => void) {
    const blame = (error: NodeJS.ErrnoException | undefined): string =>
      (this.#cause ??= error?.code ?? error?.name ?? 'a throw');
    this.ended = new Promise<string | undefined>((resolve) => {
      this.#worker = new Worker(new URL('./thread.js', import.meta.url), {
        workerData: { ...data, progress: this.#progress } satisfies ThreadData,
        resourceLimits: RESOURCE_LIMITS,
        // Preloads are meant for the server. The thread's own streams must stay apart from the protocol's.
        env: { ...data.setup.variables, NODE_OPTIONS: '' },
        execArgv: [],
        stdout: true,
        stderr: true,
      });
      this.#worker.on('online', keepHeapsSmall).on('message', onServiceName).on('error', blame);
      this.#worker.on('exit', (code) => resolve(this.#cause ?? (code === 0 ? undefined : `exit code ${code}`)));
    }).catch(blame);
  }

  get isLoaded(): boolean {
    return Atomics.load(this.#progress, PROGRESS.isLoaded) === 1;
  }

  /** Of the batch that it is reading. */
  get sightingsBegun(): number {
    return Atomics.load(this.#progress, PROGRESS.sightingsBegun);
  }

  /** Changes with each step that it takes. */
  get place(): string {
    return this.#progress.join();
  }

  post(batch: Batch): void {
    this.#worker?.postMessage(batch);
  }

  /** How many batches it has read since this was last asked. */
  takeBatchesRead(): number {
    const before = this.#batchesTaken;
    this.#batchesTaken = Atomics.load(this.#progress, PROGRESS.batchesRead);
    return (this.#batchesTaken - before) | 0;
  }

  /** Blocks until it has read another batch, or for a moment. One that stood still is not waited for until it moves. */
  pauseFor(): void {
    const { place } = this;
    if (place === this.#placeOfVainPause) return;
    Atomics.wait(this.#progress, PROGRESS.batchesRead, this.#batchesTaken, LONGEST_PAUSE_MS);
    if (place === this.place) this.#placeOfVainPause = place;
  }

  stop(cause: string): void {
    this.#cause ??= cause;
    void this.#worker?.terminate();
  }
}
