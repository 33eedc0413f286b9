// The entry point of the thread that holds the store and answers questions.
import { parentPort, workerData } from 'node:worker_threads';
import type { Batch } from '../../report/input/batch.js';
import type { Place } from '../../report/input/bodies.js';
import type { InputTally } from '../../report/input/tally.js';
import { ask, type Door } from '../../report/queries/ask.js';
import type { Given } from '../../report/queries/parameter.js';
import type { QuestionName } from '../../report/queries/questions.js';
import { Store } from '../../report/store/store.js';
import { replyOf } from './reply.js';

export type Terms = Pick<Door, 'bounds' | 'withBodies'>;

export type Message =
  | { readonly batch: Batch; readonly place: Place }
  | { readonly name: QuestionName; readonly given: Given; readonly tally: InputTally };

const door = { ...(workerData as Terms), store: new Store() };

parentPort?.on('message', (message: Message) => {
  if ('batch' in message) return door.store.append(message.batch, message.place);
  // Settling passes over every call, and so waits until someone asks.
  door.store.settle(message.tally);
  parentPort?.postMessage(replyOf(() => ask(message.name, message.given).answer(door)));
});
