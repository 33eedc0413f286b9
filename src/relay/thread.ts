import { once } from 'node:events';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { getHeapStatistics } from 'node:v8';
import { parentPort, workerData } from 'node:worker_threads';
import { ThreadCourier } from '../pipeline/delivery/courier.js';
import { serveLanes } from '../pipeline/delivery/thread/serve.js';
import { PROGRESS, type Batch, type ThreadData } from './thread-state.js';
import { openTracing, type Tracing } from './tracing.js';

const { setup, progress, leaveByMs, serviceName } = workerData as ThreadData;

/** Before the relay must leave: when reading stops, so that what was read is delivered, and when delivery does. */
const LEFT_MS = { afterReading: 450, afterDelivery: 100 };
const RECHECK_MS = 20;
/** A thread that runs out of heap in the middle of a message can take the process with it, so it leaves before. */
const FULLEST_HEAP = 0.5;

const timeLeftMs = (): number => leaveByMs[0]! - performance.now();

function isHeapFull(): boolean {
  const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics();
  return used > limit * FULLEST_HEAP;
}

async function readBatches(tracing: Tracing): Promise<'finished' | 'out of time' | 'out of memory'> {
  for (;;) {
    // With no listener between batches, those that wait stay in the port and out of the heap.
    const [{ sightings, followsGap, isLast }] = (await once(parentPort!, 'message')) as [Batch];
    if (followsGap) tracing.endOpenCalls('abandoned');
    for (const sighting of sightings) {
      if (timeLeftMs() < LEFT_MS.afterReading) return 'out of time';
      Atomics.add(progress, PROGRESS.sightingsBegun, 1);
      tracing.read(sighting);
    }
    if (!isLast) await (tracing.roomForSpans() ?? nextTurn());
    Atomics.add(progress, PROGRESS.batchesRead, 1);
    Atomics.store(progress, PROGRESS.sightingsBegun, 0);
    Atomics.notify(progress, PROGRESS.batchesRead);
    if (isLast) return 'finished';
    if (isHeapFull()) return 'out of memory';
  }
}

/** A signal may come at any moment of a patient delivery. */
async function deliverInTime(tracing: Tracing): Promise<void> {
  while (timeLeftMs() > LEFT_MS.afterReading) await sleep(RECHECK_MS);
  await tracing.deliver(timeLeftMs() - LEFT_MS.afterDelivery);
}

async function trace(): Promise<void> {
  const naming = { known: serviceName, onLearnt: (name: string) => parentPort!.postMessage(name) };
  const tracing = await openTracing(setup, naming, {
    // This thread holds nobody up, so it does the exporting too.
    courierFor: (targets, hear) => new ThreadCourier(targets, hear, { serveHere: serveLanes }),
  });
  if (!tracing) return;
  Atomics.store(progress, PROGRESS.isLoaded, 1);
  const end = await readBatches(tracing);
  // The replies of the open calls may be among what is unread.
  tracing.endOpenCalls(end === 'finished' ? 'connection_closed' : 'abandoned');
  await Promise.race([tracing.deliver(), deliverInTime(tracing)]);
  if (end === 'out of memory') throw Object.assign(new Error(end), { code: end });
}

// Here, exiting ends only the thread.
void trace().then(() => process.exit());
