import type { Sighting } from '../taps/bytes/observer.js';
import { Backlog } from './backlog.js';
import { say } from './process.js';
import { ReaderThread } from './reader-thread.js';
import type { TracingSetup } from './setup.js';

const BATCH_DELAY_MS = 25;
/** Only a flood of calls leaves so many sightings unread. The relay then slows to the thread's pace. */
const FLOOD = 4096;
/** Counted in ticks of a timer, so that a machine's sleep is none of them. Delivery at the end may take 30. */
const STILL_SECONDS = { stuck: 5, stopped: 10, stuckLoading: 15, givenUp: 35 };
/** The first restart is at once. The wait then doubles, until a thread has lasted for as long as the longest. */
const RESTART_AFTER_MS = { second: 1000, longest: 60_000 };

/** Has another thread load the tracing code and do all the reading, so that neither its time nor its faults are the traffic's. */
export class ThreadObserver {
  readonly #setup: TracingSetup;
  readonly #backlog = new Backlog();
  readonly #leaveByMs = new Float64Array(new SharedArrayBuffer(Float64Array.BYTES_PER_ELEMENT)).fill(Infinity);
  readonly #ended: Promise<void>;
  #markEnded!: () => void;
  #state: 'open' | 'closing' | 'ended' = 'open';
  #thread: ReaderThread | undefined;
  #serviceName: string | undefined;
  #hasEverLoaded = false;
  #restartAfterMs = 0;
  #restartTimer: NodeJS.Timeout | undefined;
  #postTimer: NodeJS.Timeout | undefined;
  #still = { place: '', seconds: 0 };

  constructor(setup: TracingSetup) {
    this.#setup = setup;
    this.#ended = new Promise((resolve) => (this.#markEnded = resolve));
    this.#startThread();
    setInterval(() => this.#watch(), 1000).unref();
  }

  /** Whether what is noted now will be read. */
  get isTaking(): boolean {
    return this.#state === 'open' && !this.#backlog.isDropping;
  }

  note(sighting: Sighting): void {
    if (!this.isTaking) return;
    this.#backlog.add(sighting);
    if (!this.#backlog.hasFullBatch) return this.#postSoon();
    this.#post();
    if (this.#backlog.sightings > FLOOD) this.#thread?.pauseFor();
  }

  close(withinMs = Infinity): Promise<void> {
    if (withinMs < Infinity) {
      this.#leaveByMs[0] = Math.min(this.#leaveByMs[0]!, performance.now() + withinMs);
      setTimeout(() => this.#end(this.#lateLine()), withinMs).unref();
    }
    if (this.#state === 'open') {
      this.#state = 'closing';
      this.#backlog.seal(true);
      if (this.#thread) this.#post();
      else this.#startThread();
    }
    return this.#ended;
  }

  #startThread(): void {
    clearTimeout(this.#restartTimer);
    const data = { setup: this.#setup, leaveByMs: this.#leaveByMs, serviceName: this.#serviceName };
    const thread = (this.#thread = new ReaderThread(data, (name) => (this.#serviceName = name)));
    void thread.ended.then((failure) => this.#threadEnded(thread, failure));
    this.#post();
  }

  #postSoon(): void {
    this.#postTimer ??= setTimeout(() => this.#post(), BATCH_DELAY_MS);
  }

  #post(): void {
    const [backlog, thread] = [this.#backlog, this.#thread];
    clearTimeout(this.#postTimer);
    this.#postTimer = undefined;
    backlog.seal();
    if (!thread) return;
    backlog.forgetRead(thread.takeBatchesRead());
    for (let batch; (batch = backlog.nextToPost());) thread.post(batch);
    if (backlog.hasUnposted) this.#postSoon();
  }

  #watch(): void {
    const thread = this.#thread;
    if (!thread) return;
    this.#backlog.forgetRead(thread.takeBatchesRead());
    const { place } = thread;
    const hasUnread = this.#backlog.sightings > 0;
    const isStill = place === this.#still.place && (hasUnread || this.#state === 'closing');
    const seconds = isStill ? this.#still.seconds + 1 : 0;
    this.#still = { place, seconds };
    if (seconds >= STILL_SECONDS.givenUp && this.#state === 'closing') this.#end(this.#lateLine());
    if (!hasUnread) return;
    // On a busy machine, a large message takes its time.
    const overdue = seconds - this.#backlog.mebibytesAtHand;
    if (overdue === (thread.isLoaded ? STILL_SECONDS.stuck : STILL_SECONDS.stuckLoading)) {
      const advice = this.#setup.options.redact ? '. A pattern in `redact` may be backtracking' : '';
      say(`tracing is stuck: it has read nothing for ${seconds} s, while calls still pass${advice}`);
    }
    // At the end there is no time to see whether it comes free.
    const patience = this.#state === 'closing' ? STILL_SECONDS.stuck : STILL_SECONDS.stopped;
    if (overdue >= patience && thread.isLoaded) thread.stop('stuck');
  }

  #threadEnded(thread: ReaderThread, failure: string | undefined): void {
    this.#thread = undefined;
    if (this.#state === 'ended') return;
    this.#backlog.forgetRead(thread.takeBatchesRead());
    this.#backlog.rewind(thread.sightingsBegun);
    this.#hasEverLoaded ||= thread.isLoaded;
    if (performance.now() - thread.startMs >= RESTART_AFTER_MS.longest) this.#restartAfterMs = 0;
    const cause = failure ?? 'exit code 0';
    const isClosing = this.#state === 'closing';
    const unread = this.#backlog.sightings;

    // What kept the first thread from loading would do the same to the next.
    if (!this.#hasEverLoaded) this.#end(`tracing has stopped (${cause}); calls still pass, with no spans`);
    else if (isClosing && !failure) this.#end(unread > 0 ? this.#lateLine() : undefined);
    else if (isClosing && (unread === 0 || this.#restartAfterMs > 0)) this.#end(`the last spans are lost (${cause})`);
    else this.#restart(cause);
  }

  #restart(cause: string): void {
    const afterMs = this.#restartAfterMs;
    const when = afterMs > 0 ? ` in ${afterMs / 1000} s` : '';
    say(`tracing failed (${cause}) and starts again${when}; calls that it had begun to read may have no span`);
    this.#restartAfterMs = Math.min(afterMs * 2 || RESTART_AFTER_MS.second, RESTART_AFTER_MS.longest);
    this.#restartTimer = setTimeout(() => this.#startThread(), afterMs);
  }

  #lateLine(): string {
    this.#backlog.forgetRead(this.#thread?.takeBatchesRead() ?? 0);
    const unread = this.#backlog.sightings;
    return `the last spans are lost: tracing did not finish in time${unread > 0 ? ` (messages unread: ${unread})` : ''}`;
  }

  #end(loss?: string): void {
    if (this.#state === 'ended') return;
    if (loss) say(loss);
    this.#state = 'ended';
    this.#markEnded();
  }
}
