import { Offer } from '../../methods/offer.js';
import type { Reason } from '../../methods/outcome.js';
import { INITIALIZE } from '../../methods/table.js';
import type { Operation } from '../../telemetry/operation.js';
import type { Binding } from '../../telemetry/recorder.js';
import { Conversation } from '../../wire/conversation.js';
import { sizesOf } from '../bytes/messages.js';
import type { Reader } from '../bytes/reader.js';
import { LineReader } from './line-reader.js';
import type { ServerEnd, StdioSighting } from './lines.js';

/** As a shell has them. */
const REASON_OF_EXIT: ReadonlyMap<number, Reason> = new Map([
  [126, 'permission_denied'],
  [127, 'not_found'],
]);

/** A pipe is one conversation, in which we take the server's side. */
export class StdioReader implements Reader<StdioSighting> {
  readonly #offer = new Offer();
  readonly #conversation: Conversation;
  readonly #lines = { client: new LineReader('client'), server: new LineReader('server') };
  #hasReplied = false;
  #handshake: Operation | undefined;

  constructor(binding: Binding) {
    this.#conversation = new Conversation({
      role: 'server',
      network: 'pipe',
      binding: () => binding,
      offer: this.#offer,
    });
  }

  get serverInfo(): unknown {
    return this.#offer.serverInfo;
  }

  read(seen: StdioSighting): (Operation | undefined)[] {
    if (seen.from === 'process') {
      this.#readEnd(seen);
      return [];
    }
    const { frame, messages } = this.#lines[seen.from].read(seen.frame);
    const passage = { atMs: seen.atMs, ...sizesOf(frame, messages.length) };
    return messages.map((message) => {
      if (seen.from === 'server') {
        this.#hasReplied ||= message.method === undefined && message.id !== undefined;
        return void this.#conversation.sent(message, passage);
      }
      const operation = this.#conversation.received(message, passage);
      if (message.method === INITIALIZE) this.#handshake = operation;
      return operation;
    });
  }

  #readEnd({ exitCode, wasStarted, wasStopped, atMs }: ServerEnd): void {
    const details = { exitCode, errorReason: REASON_OF_EXIT.get(exitCode) };
    const diedAtStart = !this.#hasReplied && exitCode !== 0 && !wasStopped;
    // The server may be gone before the client's handshake has come.
    const handshake = diedAtStart ? (this.#handshake ?? this.#conversation.beginMissingHandshake({ atMs })) : undefined;
    handshake?.end({ outcome: wasStarted ? 'connection_closed' : 'crashed', details, atMs });
    this.#conversation.close(atMs, { exitCode });
  }
}
