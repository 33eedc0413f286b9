import { createNoopMeter, type Meter, type MeterProvider } from '@opentelemetry/api';
import type { CallMeter, OurMeter } from './meter.js';

/** Export and scraping each have a meter, as reading one for a delta empties it. */
function toEach(meters: readonly Meter[]): OurMeter {
  return {
    createCounter(name, options) {
      const counters = meters.map((meter) => meter.createCounter(name, options));
      return { add: (value, attributes) => counters.forEach((counter) => counter.add(value, attributes)) };
    },
    createHistogram(name, options) {
      const histograms = meters.map((meter) => meter.createHistogram(name, options));
      return { record: (value, attributes) => histograms.forEach((histogram) => histogram.record(value, attributes)) };
    },
    createObservableCounter(name, options) {
      const counters = meters.map((meter) => meter.createObservableCounter(name, options));
      return {
        addCallback: (callback) => counters.forEach((counter) => counter.addCallback(callback)),
        removeCallback: (callback) => counters.forEach((counter) => counter.removeCallback(callback)),
      };
    },
  };
}

/** A provider that records in all of the meters that there are. */
export function providerOf(...wanted: (CallMeter | undefined)[]): MeterProvider {
  const meters = wanted.filter((meter) => meter !== undefined);
  if (meters.length < 2) return meters[0] ?? { getMeter: createNoopMeter };
  return { getMeter: () => toEach(meters.map((meter) => meter.getMeter())) as Meter };
}
