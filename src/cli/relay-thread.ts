import { on } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import type { Batch, ThreadData } from './relay-thread-observer.js';
import { openTracing } from './relay-tracing.js';

async function readBatches({ setup, backlog, hasOpenCalls }: ThreadData): Promise<void> {
  const tracing = await openTracing(setup);
  if (!tracing) return;
  for await (const [batch] of on(parentPort!, 'message') as AsyncIterable<[Batch]>) {
    for (const sighting of batch.sightings) tracing.read(sighting);
    if (batch.isLast) break;
    await tracing.roomForSpans();
    Atomics.store(hasOpenCalls, 0, Number(tracing.hasOpenCalls()));
    Atomics.sub(backlog, 0, batch.weight);
    Atomics.notify(backlog, 0);
  }
  await tracing.close();
  // Ends this thread only.
  process.exit();
}

void readBatches(workerData as ThreadData);
