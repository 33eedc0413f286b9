import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { SpanBatcher } from '../../dist/pipeline/delivery/span-batcher.js';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** Ends a span at each of these times. Gives when each batch left, and the times of its spans. */
function batchesOf(endsAtMs, isLastOpen = () => true) {
  const batches = [];
  const startMs = performance.now();
  const nowMs = () => Math.round(performance.now() - startMs);
  const batcher = new SpanBatcher(80, (spans) => batches.push([nowMs(), spans]));
  for (const atMs of endsAtMs) {
    if (atMs > nowMs()) vi.advanceTimersByTime(atMs - nowMs());
    batcher.add(atMs, isLastOpen(atMs));
  }
  vi.runAllTimers();
  return batches;
}

test('after a lull, spans leave in the next turn', () => {
  expect(batchesOf([1000, 1000, 2000])).toEqual([
    [1000, [1000, 1000]],
    [2000, [2000]],
  ]);
});

test('spans wait for those that are still open, but not beyond the delay', () => {
  expect(batchesOf([1000, 1030, 2000, 2500], (atMs) => atMs % 1000 !== 0)).toEqual([
    [1030, [1000, 1030]],
    [2080, [2000]],
    [2500, [2500]],
  ]);
});

test('steady calls make no more than one batch in each delay', () => {
  const leftAtMs = batchesOf(Array.from({ length: 50 }, (_, at) => 1000 + 7 * at)).map(([atMs]) => atMs);
  expect(leftAtMs.length).toBeGreaterThan(3);
  expect(leftAtMs.slice(1).filter((atMs, at) => atMs - leftAtMs[at] < 80)).toEqual([]);
});
