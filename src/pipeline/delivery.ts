import { setTimeout as sleep } from 'node:timers/promises';
import type { CountDrops } from '../telemetry/dropped-spans.js';
import { Courier } from './courier.js';
import type { Environment } from './environment.js';
import { MetricExport } from './metric-export.js';
import { SpanBatcher } from './span-batcher.js';
import { SpanDestination } from './span-destination.js';

/** How long a receiver that answers nothing is waited for. */
const PATIENCE_MS = 900;
const RECHECK_MS = 2;

/** Everything between redacted spans and their destinations. */
export class Delivery {
  readonly spans: SpanBatcher;
  readonly metrics: MetricExport | undefined;
  readonly #courier = new Courier();

  constructor({ traces, storeFolder, metrics, metricIntervalMs }: Environment, countDrops: CountDrops) {
    const targets = [traces, storeFolder].filter((target) => target !== undefined);
    const destinations = targets.map((target) => new SpanDestination(this.#courier, target, countDrops));
    this.spans = new SpanBatcher(this.#courier, destinations);
    this.metrics = metrics && new MetricExport(this.#courier, metrics, metricIntervalMs);
  }

  /** Sends what is at hand, without waiting for it to arrive. */
  async send(): Promise<void> {
    this.spans.flush();
    await this.metrics?.send();
  }

  /** Blocks the thread, as nothing else can wait at exit. */
  drainNow(withinMs: number): void {
    const neverSignalled = new Int32Array(new SharedArrayBuffer(4));
    for (const _ of this.#draining(withinMs)) Atomics.wait(neverSignalled, 0, 0, RECHECK_MS);
  }

  async drain(withinMs: number): Promise<void> {
    for (const _ of this.#draining(withinMs)) await sleep(RECHECK_MS);
  }

  close(): void {
    this.spans.close();
    this.metrics?.stop();
    this.#courier.stop();
  }

  /** Yields for as long as it is worth waiting. */
  *#draining(withinMs: number): Generator<void> {
    const courier = this.#courier;
    this.spans.flush();
    courier.hurry();
    const deadline = performance.now() + withinMs;
    let progress = { finished: courier.parcelsFinished, atMs: performance.now() };
    while (courier.isBusy && performance.now() < Math.min(deadline, progress.atMs + PATIENCE_MS)) {
      yield;
      const finished = courier.parcelsFinished;
      if (finished !== progress.finished) progress = { finished, atMs: performance.now() };
    }
    courier.readNotices();
  }
}
