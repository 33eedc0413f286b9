import { context } from '@opentelemetry/api';
import { ExportResultCode } from '@opentelemetry/core';
import { attributesOf } from '../../processor/own-record.js';
import type { EndedSpan } from '../../processor/span-shapes.js';
import type { CountDrops } from '../../telemetry/dropped-spans.js';
import { UNTRACED } from '../../telemetry/untraced.js';
import { sayOnce } from '../log.js';
import { Losses } from './losses.js';
import type { SpanBatch } from './otlp/span-batch.js';
import type { SpanDestination } from './span-destination.js';
import type { SpanExporterLike } from '../tracing.js';
import { timeSinceChange, type IsWorthWaiting, type Wait } from './waits.js';

/** So many spans with full bodies fit the 4 MiB that gRPC receivers take. */
const LARGEST_EXPORT = 256;
const CALLS_WAIT_AT = 5_000;
const MOST_HELD = 20_000;
const STALLED_AFTER_MS = 1_000;
const EXPORT_TIMEOUT_MS = 30_000;

/** An exporter that the program gave. It runs on this thread, one export at a time, and does its own retrying. */
export class ExporterDestination implements SpanDestination {
  isShuttingDown = false;
  readonly #exporter: SpanExporterLike;
  readonly #losses: Losses;
  readonly #queue: EndedSpan[] = [];
  readonly #silenceMs = timeSinceChange(() => this.#settled);
  #taken = 0;
  #settled = 0;
  #latencyMs = 0;
  #isExporting = false;
  #isClosed = false;

  constructor(exporter: SpanExporterLike, countDrops: CountDrops) {
    this.#exporter = exporter;
    this.#losses = new Losses('the exporter', countDrops);
  }

  get isBehind(): boolean {
    return this.#queue.length >= CALLS_WAIT_AT && this.#silenceMs() < STALLED_AFTER_MS;
  }

  send({ spans, resource }: SpanBatch): void {
    if (this.#queue.length >= MOST_HELD) return this.#losses.add(spans.length, 'queue_full');
    for (const span of spans) {
      const { record: _record, ...shown } = span;
      this.#queue.push(Object.assign(shown, { attributes: attributesOf(span), resource }));
    }
    this.#taken += spans.length;
    this.#exportMore();
  }

  flush({ patienceMs }: Wait): IsWorthWaiting {
    const taken = this.#taken;
    const silenceMs = timeSinceChange(() => this.#settled);
    return () => this.#settled < taken && silenceMs() < patienceMs + 3 * this.#latencyMs;
  }

  close(): void {
    this.#isClosed = true;
    this.#losses.add(this.#taken - this.#settled, 'export_failed');
    this.#losses.report();
    void this.#shutDown();
  }

  async #shutDown(): Promise<void> {
    // An exporter that is stuck would only be waited for twice.
    this.isShuttingDown = !this.#isExporting;
    try {
      await this.#exporter.shutdown();
    } catch (error) {
      sayOnce('the exporter failed to shut down', causeOf(error));
    }
    this.isShuttingDown = false;
  }

  #exportMore(): void {
    if (this.#isExporting || this.#isClosed || this.#queue.length === 0) return;
    this.#isExporting = true;
    const spans = this.#queue.splice(0, LARGEST_EXPORT);
    const startMs = performance.now();
    let isSettled = false;
    const settle = (failure?: string): void => {
      if (isSettled || this.#isClosed) return;
      isSettled = true;
      clearTimeout(timeout);
      if (failure) this.#losses.add(spans.length, 'export_failed', failure);
      else this.#latencyMs = performance.now() - startMs;
      this.#settled += spans.length;
      this.#isExporting = false;
      this.#exportMore();
    };
    const timeout = setTimeout(settle, EXPORT_TIMEOUT_MS, 'no answer').unref();
    try {
      // Or the exporter's own requests would be traced, without end.
      context.with(UNTRACED, () =>
        this.#exporter.export(spans as never[], ({ code, error }) =>
          settle(code === (ExportResultCode.SUCCESS as number) ? undefined : causeOf(error)),
        ),
      );
    } catch (error) {
      settle(causeOf(error));
    }
  }
}

/** An error's message may quote a header or a URL. */
function causeOf(error: unknown): string {
  const { code, name = 'an error' } = (error ?? {}) as Partial<NodeJS.ErrnoException>;
  return code === undefined ? name : `${name} ${code}`;
}
