import type { Attributes, Counter, Histogram, ObservableCallback, ObservableCounter } from '@opentelemetry/api';
import { DataPointType, type Histogram as HistogramValue } from '@opentelemetry/sdk-metrics';
import { SeriesTable } from './series.js';

export interface Reading {
  readonly attributes: Attributes;
  readonly value: number | HistogramValue;
}

export interface Instrument {
  readonly dataPointType: DataPointType.SUM | DataPointType.HISTOGRAM;
  /** All that was measured, or as a delta only what is new since the last reading. */
  read(asDelta: boolean): Reading[];
}

export class SumCounter implements Counter, Instrument {
  readonly dataPointType = DataPointType.SUM;
  readonly #series = new SeriesTable(() => ({ total: 0 }));

  add(value: number, attributes?: Attributes): void {
    if (value >= 0) this.#series.stateOf(attributes).total += value;
  }

  read(asDelta: boolean): Reading[] {
    const readings = this.#series.all.map(({ attributes, state }) => ({ attributes, value: state.total }));
    if (asDelta) this.#series.clear();
    return readings;
  }
}

/** Its callbacks must be synchronous, as metrics are also read at exit. */
export class ObservedCounter implements ObservableCounter, Instrument {
  readonly dataPointType = DataPointType.SUM;
  readonly #series = new SeriesTable(() => ({ total: 0, lastTotal: 0 }));
  readonly #callbacks = new Set<ObservableCallback>();

  addCallback(callback: ObservableCallback): void {
    this.#callbacks.add(callback);
  }

  removeCallback(callback: ObservableCallback): void {
    this.#callbacks.delete(callback);
  }

  read(asDelta: boolean): Reading[] {
    for (const { state } of this.#series.all) [state.lastTotal, state.total] = [state.total, 0];
    const observe = (value: number, attributes?: Attributes): void => {
      this.#series.stateOf(attributes).total += value;
    };
    for (const callback of this.#callbacks) void callback({ observe });
    return this.#series.all
      .map(({ attributes, state }) => ({ attributes, value: state.total - (asDelta ? state.lastTotal : 0) }))
      .filter(({ value }) => value > 0 || !asDelta);
  }
}

export class BucketHistogram implements Histogram, Instrument {
  readonly dataPointType = DataPointType.HISTOGRAM;
  readonly #boundaries: number[];
  readonly #series: SeriesTable<{ count: number; sum: number; min: number; max: number; counts: number[] }>;

  constructor(boundaries: number[]) {
    this.#boundaries = boundaries;
    const noCounts = (): number[] => Array.from({ length: boundaries.length + 1 }, () => 0);
    this.#series = new SeriesTable(() => ({ count: 0, sum: 0, min: Infinity, max: -Infinity, counts: noCounts() }));
  }

  record(value: number, attributes?: Attributes): void {
    if (!(value >= 0)) return;
    const state = this.#series.stateOf(attributes);
    let bucket = 0;
    while (bucket < this.#boundaries.length && value > this.#boundaries[bucket]!) bucket++;
    state.counts[bucket]! += 1;
    state.count += 1;
    state.sum += value;
    state.min = Math.min(state.min, value);
    state.max = Math.max(state.max, value);
  }

  read(asDelta: boolean): Reading[] {
    const readings = this.#series.all.map(({ attributes, state: { counts, ...summary } }) => ({
      attributes,
      value: { ...summary, buckets: { boundaries: this.#boundaries, counts: [...counts] } },
    }));
    if (asDelta) this.#series.clear();
    return readings;
  }
}
