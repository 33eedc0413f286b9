import type { Operation } from '../../telemetry/operation.js';
import type { Binding } from '../../telemetry/recorder.js';
import { Conversation } from '../../wire/conversation.js';
import type { CallersOffer } from './offers.js';

/** One client's conversation over any number of requests; or, with no id, over just one and the streams that resume it. */
export class HttpSession {
  readonly conversation: Conversation;
  readonly offer: CallersOffer;
  id: string | undefined;
  /** Whether the server has accepted the id. A client can make one up. */
  isConfirmed = false;
  /** The streams that are open to resume others. */
  resumingStreams = 0;

  /** A session that began before we did, if at all, is not timed. */
  constructor(binding: Binding, offer: CallersOffer, id: string | undefined) {
    this.id = id;
    this.offer = offer;
    this.conversation = new Conversation({
      role: 'server',
      network: 'http',
      binding: () => binding,
      facts: () => ({ sessionId: this.id }),
      offer,
      isGlimpse: id !== undefined,
    });
  }

  /** Gives calls whose stream has ended some time to be answered on another. If none comes, they ended with it. */
  awaitResumption(calls: readonly Operation[], endedAtMs: number, withinMs: number): void {
    setTimeout(() => {
      if (this.resumingStreams > 0 && calls.some(({ isOpen }) => isOpen))
        this.awaitResumption(calls, performance.now(), withinMs);
      else for (const call of calls) call.end({ outcome: 'connection_closed', atMs: endedAtMs });
    }, withinMs).unref();
  }
}
