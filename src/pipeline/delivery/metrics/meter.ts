import { ValueType, type HrTime, type Meter, type MeterProvider, type MetricOptions } from '@opentelemetry/api';
import { millisToHrTime } from '@opentelemetry/core';
import { AggregationTemporality, type MetricData, type MetricDescriptor } from '@opentelemetry/sdk-metrics';
import type { Environment } from '../../settings/environment.js';
import { BucketHistogram, ObservedCounter, SumCounter, type Instrument } from './instruments.js';

export type OurMeter = Pick<Meter, 'createCounter' | 'createObservableCounter' | 'createHistogram'>;

/**
 * Aggregates our own metrics, and has only the kinds of instrument that they use. OpenTelemetry's SDK is slower to load
 * and to record with, and collects asynchronously, which cannot be done at exit.
 */
export class CallMeter implements MeterProvider {
  readonly #temporality: Environment['temporality'];
  readonly #instruments = new Map<string, { readonly descriptor: MetricDescriptor; readonly instrument: Instrument }>();
  readonly #startTime = millisToHrTime(Date.now());
  #lastTime: HrTime = this.#startTime;

  constructor(temporality: Environment['temporality']) {
    this.#temporality = temporality;
  }

  getMeter(): Meter {
    const meter: OurMeter = {
      createCounter: (name, options) => this.#named(name, options, () => new SumCounter()),
      createObservableCounter: (name, options) => this.#named(name, options, () => new ObservedCounter()),
      createHistogram: (name, options) =>
        this.#named(name, options, () => new BucketHistogram(options?.advice?.explicitBucketBoundaries ?? [])),
    };
    return meter as Meter;
  }

  collect(): MetricData[] {
    const [lastTime, endTime] = [this.#lastTime, millisToHrTime(Date.now())];
    this.#lastTime = endTime;
    const metrics = [...this.#instruments.values()].map(({ descriptor, instrument }) => {
      const asDelta =
        this.#temporality === 'lowmemory' ? !(instrument instanceof ObservedCounter) : this.#temporality === 'delta';
      const startTime = asDelta ? lastTime : this.#startTime;
      return {
        descriptor,
        aggregationTemporality: asDelta ? AggregationTemporality.DELTA : AggregationTemporality.CUMULATIVE,
        dataPointType: instrument.dataPointType,
        isMonotonic: true,
        dataPoints: instrument.read(asDelta).map((reading) => ({ ...reading, startTime, endTime })),
      } as MetricData;
    });
    return metrics.filter(({ dataPoints }) => dataPoints.length > 0);
  }

  #named<T extends Instrument>(name: string, options: MetricOptions | undefined, create: () => T): T {
    if (!this.#instruments.has(name)) {
      const { description = '', unit = '', valueType = ValueType.DOUBLE } = options ?? {};
      this.#instruments.set(name, { descriptor: { name, description, unit, valueType }, instrument: create() });
    }
    return this.#instruments.get(name)!.instrument as T;
  }
}
