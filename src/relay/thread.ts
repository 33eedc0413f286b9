import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { ThreadCourier } from '../pipeline/delivery/courier.js';
import { serveLanes } from '../pipeline/delivery/thread/serve.js';
import type { Batch, ThreadData } from './thread-observer.js';
import { openTracing } from './tracing.js';

async function readBatches({ setup, backlog, hasOpenCalls }: ThreadData): Promise<void> {
  const tracing = await openTracing(setup, {
    // This thread holds nobody up, so it does the exporting too.
    courierFor: (targets, hear) => new ThreadCourier(targets, hear, { serveHere: serveLanes }),
  });
  if (!tracing) return;
  for (;;) {
    // With no listener between batches, those that wait stay in the port and out of the heap.
    const [{ sightings, weight, isLast }] = (await once(parentPort!, 'message')) as [Batch];
    for (const sighting of sightings) tracing.read(sighting);
    if (isLast) return tracing.close();
    await (tracing.roomForSpans() ?? nextTurn());
    Atomics.store(hasOpenCalls, 0, Number(tracing.hasOpenCalls()));
    Atomics.sub(backlog, 0, weight);
    Atomics.notify(backlog, 0);
  }
}

// Here, exiting ends only the thread.
void readBatches(workerData as ThreadData).then(() => process.exit());
