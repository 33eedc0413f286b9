import { afterAll, beforeAll, expect, vi } from 'vitest';
import { fetchTrace } from './jaeger-queries.js';
import { randomId, sendTrace } from './otlp.js';
import { startCollector, startJaeger } from './programs.js';
import { startTap } from './tap.js';

/** Collector, tap and Jaeger, in that order, for the tests of one file. The members exist once a test runs. */
export function useStack() {
  const stack = {};
  beforeAll(async () => {
    stack.jaeger = await startJaeger();
    stack.tap = await startTap(stack.jaeger.otlpHttpUrl);
    stack.collector = await startCollector(stack.tap.url);
  });
  afterAll(async () => {
    for (const part of Object.values(stack).toReversed()) await part.stop();
  });
  return stack;
}

/** A trace's spans, once Jaeger holds `count` of them. */
export function arrived(jaeger, traceId, count) {
  async function whole() {
    const spans = await fetchTrace(jaeger, traceId);
    expect(spans.length, spans.map(({ name }) => name).join()).toBe(count);
    return spans;
  }
  // expect.poll cannot be used in a hook.
  return vi.waitFor(whole, { timeout: 60_000, interval: 200 });
}

/** Sends hand-written spans to the Collector. Gives them back from Jaeger, in order, with the bytes that it received. */
export async function throughCollector({ collector, tap, jaeger }, spans) {
  const ids = spans.map(() => randomId(8));
  const earlier = tap.requests.length;
  const numbered = spans.map((span, index) => ({ ...span, spanId: ids[index] }));
  const { traceId, status } = await sendTrace(collector.otlpHttpUrl, numbered);
  expect(status, collector.log()).toBe(200);
  const stored = await arrived(jaeger, traceId, spans.length);
  return {
    spans: ids.map((id) => stored.find(({ spanId }) => spanId === id)),
    wire: Buffer.concat(tap.requests.slice(earlier)).toString(),
  };
}
