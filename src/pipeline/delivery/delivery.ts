import type { Resource } from '@opentelemetry/resources';
import type { EndedSpan } from '../../processor/span-shapes.js';
import { guard } from '../../telemetry/diagnostics.js';
import type { CountDrops } from '../../telemetry/dropped-spans.js';
import { sharedNumbers, type Courier } from './courier.js';
import { ExporterDestination } from './exporter-destination.js';
import { sayOnce } from '../log.js';
import { MetricExport } from './metrics/export.js';
import type { CallMeter } from './metrics/meter.js';
import type { Environment } from '../settings/environment.js';
import { SpanBatch } from './otlp/span-batch.js';
import { SpanBatcher } from './span-batcher.js';
import { LaneDestination, type SpanDestination } from './span-destination.js';
import type { LaneName, Notice, Targets } from './thread/messages.js';
import type { SpanExporterLike } from '../tracing.js';
import { WAITS, type Wait } from './waits.js';

const RECHECK_MS = 2;
/** Half of what a call may be held, so that a busy machine does not break that promise. */
const LONGEST_HOLD_MS = 50;
/** A receiver's time to answer counts from when the thread runs, which on a busy machine can take a while. */
const THREAD_START_WITHIN_MS = 3_000;

/** Yields for as long as it is worth waiting, so that it can be run with or without an event loop. */
type Waiting = Generator<void, void>;

async function waitOut(waiting: Waiting): Promise<void> {
  for (const _ of waiting) await new Promise((resolve) => setTimeout(resolve, RECHECK_MS));
}

function* whileTrue(condition: () => boolean, withinMs: number): Waiting {
  for (const deadline = performance.now() + withinMs; condition() && performance.now() < deadline;) yield;
}

export interface DeliverySetup {
  readonly environment: Environment;
  readonly meter: CallMeter;
  readonly resource: () => Resource;
  readonly countDrops: CountDrops;
  readonly courierFor: (targets: Targets, hear: (notice: Notice) => void) => Courier;
}

/** Everything between redacted spans and their destinations. */
export class Delivery {
  readonly #courier: Courier;
  readonly #batcher: SpanBatcher;
  readonly #lanes: readonly SpanDestination[];
  readonly #destinations: SpanDestination[];
  readonly #metrics: MetricExport | undefined;
  readonly #countDrops: CountDrops;
  #drops = 0;
  #hold: Promise<void> | undefined;
  #hasHadSpans = false;
  /** Takes no more spans. */
  #isClosed = false;
  #isStopped = false;

  constructor({ environment, meter, resource, countDrops, courierFor }: DeliverySetup) {
    const { traces, metrics, store, batchDelayMs, metricIntervalMs } = environment;
    this.#countDrops = (reason, count): void => {
      this.#drops += count;
      countDrops(reason, count);
    };
    const courier = courierFor({ traces, metrics, store }, (notice) => hearers[notice.lane]?.hear(notice));
    const hearers = {
      traces: traces && new LaneDestination(courier, 'traces', this.#countDrops),
      store: store && new LaneDestination(courier, 'store', this.#countDrops),
      metrics: metrics && new MetricExport(courier, meter, resource, metricIntervalMs),
    } satisfies Record<LaneName, unknown>;
    this.#courier = courier;
    this.#metrics = hearers.metrics;
    this.#lanes = [hearers.traces, hearers.store].filter((lane) => lane !== undefined);
    this.#destinations = [...this.#lanes];
    this.#batcher = new SpanBatcher(courier.isBorrowed ? 0 : batchDelayMs, (spans) =>
      guard('sending spans, which were dropped,', () => {
        const batch = new SpanBatch(spans, resource());
        for (const destination of this.#destinations) destination.send(batch);
      }),
    );
  }

  addExporter(exporter: SpanExporterLike): void {
    this.#destinations.push(new ExporterDestination(exporter, this.#countDrops));
  }

  /** `isLastOpen`: no other span is under way. */
  add(span: EndedSpan, isLastOpen: boolean): void {
    if (this.#isClosed) return sayOnce('spans that end after export has shut down are dropped');
    this.#batcher.add(span, isLastOpen);
    // The thread starts while the first batch gathers, but after the first reply has left.
    if (!this.#hasHadSpans && this.#lanes.length > 0) setTimeout(() => this.#courier.prepare()).unref();
    this.#hasHadSpans = true;
  }

  /** Sends the spans at hand, without waiting for them to arrive. */
  send(): void {
    this.#batcher.flush();
  }

  roomForSpans(): Promise<void> | undefined {
    if (this.#hold || !this.#isBehind()) return this.#hold;
    const waited = waitOut(whileTrue(() => this.#isBehind(), LONGEST_HOLD_MS));
    return (this.#hold = waited.then(() => (this.#hold = undefined)));
  }

  flush(): Promise<void> {
    return waitOut(this.#flushing(WAITS.flush, this.#destinations));
  }

  close(wait: Wait): Promise<void> {
    return waitOut(this.#closing(wait, this.#destinations));
  }

  /** Blocks the thread. An exporter needs the event loop, and a borrowed thread goes on, so neither is waited for. */
  closeNow(): void {
    const neverSignalled = sharedNumbers(1);
    const wait = this.#courier.isBorrowed ? { ...WAITS.exit, withinMs: 0 } : WAITS.exit;
    for (const _ of this.#closing(wait, this.#lanes)) Atomics.wait(neverSignalled, 0, 0, RECHECK_MS);
  }

  #isBehind(): boolean {
    return !this.#isClosed && this.#destinations.some((destination) => destination.isBehind);
  }

  *#flushing(wait: Wait, destinations: readonly SpanDestination[]): Waiting {
    if (this.#isClosed) return;
    this.#batcher.flush();
    yield* this.#awaiting(wait, this.#metrics ? [...destinations, this.#metrics] : destinations);
  }

  *#awaiting(wait: Wait, lanes: readonly Pick<SpanDestination, 'flush'>[]): Waiting {
    const courier = this.#courier;
    courier.catchUp();
    const waits = lanes.map((lane) => lane.flush(wait));
    yield* whileTrue(() => courier.isStarting, THREAD_START_WITHIN_MS);
    // Each is asked every time, as each watches its own receiver.
    yield* whileTrue(() => !this.#isStopped && waits.filter((isWorth) => isWorth()).length > 0, wait.withinMs);
    if (!this.#isStopped) courier.catchUp();
  }

  *#closing(wait: Wait, awaited: readonly SpanDestination[]): Waiting {
    const dropsBefore = this.#drops;
    yield* this.#flushing(wait, awaited);
    if (this.#isClosed) return;
    this.#batcher.flush();
    this.#isClosed = true;
    for (const destination of this.#destinations) destination.close();
    yield* whileTrue(() => awaited.some((destination) => destination.isShuttingDown), wait.patienceMs);
    if (this.#drops > dropsBefore && this.#metrics?.isIdle) yield* this.#awaiting(WAITS.lastWord, [this.#metrics]);
    this.#metrics?.stop();
    this.#isStopped = true;
    this.#courier.stop();
  }
}
