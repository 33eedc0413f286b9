import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import type { Observer, Sighting } from '../taps/bytes/observer.js';
import type { TracingSetup } from './setup.js';
import { say, sayTracingFailed } from './process.js';

export interface ThreadData {
  readonly setup: TracingSetup;
  /** The weight of the batches that were posted and are not yet read. */
  readonly backlog: Int32Array;
  /** 1 unless the thread knows that no call is open. */
  readonly hasOpenCalls: Int32Array;
}

export interface Batch {
  readonly sightings: readonly Sighting[];
  readonly weight: number;
  readonly isLast: boolean;
}

const MIB = 1024 * 1024;
/** A sighting weighs its text and this, which makes many small ones count for the time that they take to read. */
const WEIGHT_OF_A_SIGHTING = 4096;
const BATCH = { weight: MIB / 2, delayMs: 25 };
/** Past the first, the relay slows to the thread's pace. Past the second, the thread is stuck and is given no more. */
const BACKLOG = { slowDown: 16 * MIB, giveUp: 256 * MIB };
const LONGEST_PAUSE_MS = 100;
/** Enough for a thread that is still loading. One that is stuck is not waited for again. */
const MOST_VAIN_PAUSES = 20;
const STUCK_AFTER_MS = 10_000;
/** V8 would let a heap that holds next to nothing take tens of megabytes. */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 3, maxOldGenerationSizeMb: 1024 };

/**
 * The relay's own thread takes no such limits, and steady traffic would grow its young generation to 32 MB. V8 resets
 * the first flag whenever a thread starts, hence not before.
 */
function keepHeapsSmall(): void {
  setFlagsFromString('--semi-space-growth-factor=1 --heap-growing-percent=30');
}

const sharedCounter = (): Int32Array => new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));

/** Has another thread load the tracing code and do all the reading, so that neither its time nor its faults are the traffic's. */
export class ThreadObserver<Seen extends Sighting> implements Observer<Seen> {
  readonly ready = Promise.resolve();
  readonly #backlog = sharedCounter();
  readonly #hasOpenCalls = sharedCounter().fill(1);
  readonly #exited: Promise<unknown>;
  #thread: Worker | undefined;
  #sightings: Seen[] = [];
  #weight = 0;
  #timer: NodeJS.Timeout | undefined;
  /** Pauses in a row in which the thread read nothing. */
  #vainPauses = 0;
  #isDropping = false;

  constructor(setup: TracingSetup) {
    const workerData: ThreadData = { setup, backlog: this.#backlog, hasOpenCalls: this.#hasOpenCalls };
    this.#exited = new Promise((resolve, reject) => {
      this.#thread = new Worker(new URL('./thread.js', import.meta.url), {
        workerData,
        resourceLimits: RESOURCE_LIMITS,
        // Preloads are meant for the server. The thread's own streams must stay apart from the protocol's.
        env: { ...setup.variables, NODE_OPTIONS: '' },
        execArgv: [],
        stdout: true,
        stderr: true,
      });
      this.#thread.on('online', keepHeapsSmall).on('exit', resolve).on('error', reject);
    })
      .catch(sayTracingFailed)
      .finally(() => (this.#thread = undefined));
  }

  get hasOpenCalls(): boolean {
    const isUnread = this.#weight > 0 || Atomics.load(this.#backlog, 0) > 0;
    return !this.#thread || isUnread || Atomics.load(this.#hasOpenCalls, 0) === 1;
  }

  note(sighting: Seen): void {
    if (!this.#thread) return;
    this.#weight += WEIGHT_OF_A_SIGHTING + (typeof sighting.frame === 'string' ? sighting.frame.length : 0);
    if (this.#sightings.push(sighting) === 1) this.#timer = setTimeout(() => this.#post(false), BATCH.delayMs);
    if (this.#weight >= BATCH.weight) this.#post(false);
  }

  async close(): Promise<void> {
    this.#post(true);
    this.#thread = undefined;
    const hasExited = this.#exited.then(() => true);
    for (let before; before !== Atomics.load(this.#backlog, 0);) {
      before = Atomics.load(this.#backlog, 0);
      if (await Promise.race([hasExited, sleep(STUCK_AFTER_MS, false, { ref: false })])) return;
    }
    say('the last spans are lost: tracing did not finish in time');
  }

  #post(isLast: boolean): void {
    clearTimeout(this.#timer);
    const batch: Batch = { sightings: this.#sightings, weight: this.#weight, isLast };
    this.#sightings = [];
    this.#weight = 0;
    if (!isLast && !this.#makeRoom()) return;
    Atomics.add(this.#backlog, 0, batch.weight);
    this.#thread?.postMessage(batch);
  }

  /** Only a flood of calls, faster than they can be read, gets as far as a pause. */
  #makeRoom(): boolean {
    const backlog = Atomics.load(this.#backlog, 0);
    const hasRoom = backlog < BACKLOG.giveUp;
    if (!hasRoom && !this.#isDropping) say('calls are passing with no span: tracing cannot keep up');
    this.#isDropping = !hasRoom;
    if (backlog < BACKLOG.slowDown) {
      this.#vainPauses = 0;
    } else if (this.#vainPauses < MOST_VAIN_PAUSES) {
      const isVain = Atomics.wait(this.#backlog, 0, backlog, LONGEST_PAUSE_MS) === 'timed-out';
      this.#vainPauses = isVain ? this.#vainPauses + 1 : 0;
    }
    return hasRoom;
  }
}
