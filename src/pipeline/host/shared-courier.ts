import {
  BroadcastChannel,
  getEnvironmentData,
  isMainThread,
  receiveMessageOnPort,
  setEnvironmentData,
  type MessagePort,
} from 'node:worker_threads';
import { VERSION } from '../../version.js';
import type { Courier } from '../delivery/courier.js';
import { THREAD, type Order, type Setup, type Targets } from '../delivery/thread/messages.js';

// A worker thread that is terminated runs no more code, and its own threads die with it. So a worker of the program
// posts each span at once to the pipeline of the thread that started it.

const OFFER = `mcp-spans ${VERSION} courier`;

interface Offer {
  readonly channelName: string;
  readonly setup: Setup;
}

function openChannel(name: string): BroadcastChannel {
  const channel = new BroadcastChannel(name);
  channel.unref();
  return channel;
}

/** The same courier, which also takes orders from the workers that this thread starts from now on. */
export function lendToWorkers(courier: Courier): Courier {
  const offer: Offer = { channelName: `${OFFER} ${Math.random()}`, setup: courier.setup };
  const channel = openChannel(offer.channelName);
  channel.onmessage = (event) => courier.post((event as { data: Order }).data);
  setEnvironmentData(OFFER, offer);
  return {
    setup: courier.setup,
    isBorrowed: false,
    get isStarting(): boolean {
      return courier.isStarting;
    },
    post: (order) => courier.post(order),
    prepare: () => courier.prepare(),
    catchUp(): void {
      const port = channel as unknown as MessagePort;
      for (let next; (next = receiveMessageOnPort(port));) courier.post(next.message as Order);
      courier.catchUp();
    },
    stop(): void {
      channel.close();
      courier.stop();
    },
  };
}

/** Whether a thread above this one has a pipeline. To be asked before this one opens its own. */
export const hasPipelineAbove = (): boolean => !isMainThread && getEnvironmentData(OFFER) !== undefined;

/** The courier of a thread above this one, if it delivers to the same places. */
export function borrowCourier(targets: Targets): Courier | undefined {
  const offer = getEnvironmentData(OFFER) as Offer | undefined;
  if (!offer || offer.setup.state[0] === THREAD.ended) return undefined;
  if (JSON.stringify(offer.setup.targets) !== JSON.stringify(targets)) return undefined;
  const channel = openChannel(offer.channelName);
  return {
    setup: offer.setup,
    isBorrowed: true,
    isStarting: false,
    post: (order) => channel.postMessage(order),
    prepare(): void {},
    catchUp(): void {},
    stop: () => channel.close(),
  };
}
