import type { CountDrops, DropReason } from '../../telemetry/dropped-spans.js';
import type { Courier } from './courier.js';
import { LaneEnd } from './lane-end.js';
import { sayOnce } from '../log.js';
import { Losses } from './losses.js';
import type { SpanBatch } from './otlp/span-batch.js';
import type { Notice } from './thread/messages.js';
import type { IsWorthWaiting, Wait } from './waits.js';

export interface SpanDestination {
  /** Much is waiting, and slowing the calls will help. */
  readonly isBehind: boolean;
  /** It is closed, but has work of its own to finish. */
  readonly isShuttingDown: boolean;
  send(batch: SpanBatch): void;
  flush(wait: Wait): IsWorthWaiting;
  /** Whatever still waits will never be delivered. */
  close(): void;
}

const MIB = 1024 * 1024;
/** Little enough to be delivered in the time that there is at exit. */
const CALLS_WAIT_AT = 8 * MIB;
const MOST_HELD = 64 * MIB;
const STALLED_AFTER_MS = 1_000;

/** An OTLP receiver or the span folder, which the export thread serves. */
export class LaneDestination implements SpanDestination {
  readonly isShuttingDown = false;
  readonly #name: 'traces' | 'store';
  readonly #description: string;
  readonly #lane: LaneEnd;
  readonly #isBorrowed: boolean;
  readonly #losses: Losses;
  readonly #failed: DropReason;
  readonly #isAnswering: () => boolean;
  #lostInLane = 0;

  constructor(courier: Courier, name: 'traces' | 'store', countDrops: CountDrops) {
    const { traces, store } = courier.setup.targets;
    this.#name = name;
    // Only the origin is named, as the rest of a URL may hold a key.
    this.#description = name === 'store' ? `the folder ${store!.path}` : new URL(traces!.url).origin;
    this.#lane = new LaneEnd(courier, name);
    this.#isBorrowed = courier.isBorrowed;
    this.#losses = new Losses(this.#description, countDrops);
    this.#failed = name === 'store' ? 'store_failed' : 'export_failed';
    this.#isAnswering = this.#lane.watchAnswers(STALLED_AFTER_MS);
  }

  get isBehind(): boolean {
    const lane = this.#lane;
    return lane.count('waiting') >= CALLS_WAIT_AT && lane.count('isFailing') === 0 && this.#isAnswering();
  }

  send(batch: SpanBatch): void {
    const all = batch.spans.length;
    if (this.#lane.isClosed) return this.#losses.add(all, this.#failed, 'the export thread has ended');
    if (this.#lane.count('waiting') >= MOST_HELD) return this.#losses.add(all, 'queue_full');
    const { spans, count, characters } = batch.encoding;
    if (count < all) this.#losses.add(all - count, this.#failed, 'cannot be encoded');
    this.#lane.post({ lane: this.#name, spans }, characters, count);
  }

  flush(wait: Wait): IsWorthWaiting {
    return this.#lane.flush(wait);
  }

  close(): void {
    if (!this.#isBorrowed) this.#losses.add(this.#lane.count('undelivered') - this.#lostInLane, this.#failed);
    this.#losses.report();
  }

  hear({ verdict, cause, lost }: Notice): void {
    if (verdict === 'will retry') return this.#losses.noteRetry(cause);
    if (lost === 0) return sayOnce(`${this.#description} took all spans, with a warning`, cause);
    this.#lostInLane += lost;
    this.#losses.add(lost, this.#failed, cause);
  }
}
