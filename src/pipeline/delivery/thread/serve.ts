import type { MessagePort } from 'node:worker_threads';
import { FolderSink } from '../folder/sink.js';
import { httpClient } from './http-client.js';
import { Lane, LARGEST_REQUEST, type Item } from './lane.js';
import { THREAD, type EncodedSpans, type LaneName, type Notice, type Order, type Setup } from './messages.js';
import { OtlpSink } from '../otlp/sink.js';
import { METRICS, TRACES } from '../otlp/signals.js';
import type { Sink } from '../sink.js';
import { FRAME_BYTES, type SpanText } from '../otlp/json-request.js';

function itemsOf({ resource, byScope }: EncodedSpans): Item<SpanText>[] {
  return [...byScope].flatMap(([scope, spans]) => {
    const frameBytes = FRAME_BYTES + Buffer.byteLength(resource) + Buffer.byteLength(scope);
    return spans.map((span) => ({
      content: { resource, scope, span },
      bytes: frameBytes + Buffer.byteLength(span),
      waiting: span.length,
      undelivered: 1,
    }));
  });
}

/** Carries out the orders that arrive on the port, and answers with notices. */
export function serveLanes(port: MessagePort, { targets, counters, state }: Setup): void {
  const open = <Content>(lane: LaneName, sink: Sink<Content>): Lane<Content> =>
    new Lane(sink, counters[lane], (notice) => port.postMessage({ lane, ...notice } satisfies Notice));
  const lanes = {
    traces: targets.traces && open('traces', new OtlpSink(targets.traces, TRACES, httpClient(targets.traces))),
    metrics: targets.metrics && open('metrics', new OtlpSink(targets.metrics, METRICS, httpClient(targets.metrics))),
    store: targets.store && open('store', new FolderSink(targets.store)),
  };
  port.on('message', (order: Order) => {
    if ('spans' in order) lanes[order.lane]?.accept(itemsOf(order.spans));
    else if ('flush' in order) lanes[order.lane]?.flush(order.flush);
    // Metrics come cut to the size of a request.
    else
      lanes.metrics?.accept([
        { content: order.metrics, bytes: LARGEST_REQUEST, waiting: 1, undelivered: order.points },
      ]);
  });
  Atomics.compareExchange(state, 0, THREAD.unstarted, THREAD.running);
}
