import { Offer } from '../../methods/offer.js';
import type { Operation } from '../../telemetry/operation.js';
import type { Binding } from '../../telemetry/recorder.js';
import { Conversation } from '../../wire/conversation.js';
import { messagesIn, oversizeOf } from '../bytes/frame.js';
import type { Reader } from '../bytes/reader.js';
import { Skimmer } from '../bytes/skimmer.js';
import type { StdioSighting } from './lines.js';

const isRounded = (id: unknown): boolean => Number.isInteger(id) && !Number.isSafeInteger(id);

function digitsOfId(line: string, index: number): string {
  const [bytes, skimmer] = [Buffer.from(line), new Skimmer({ id: {} })];
  skimmer.write(bytes);
  const id = skimmer.messages[index]?.members?.get('id');
  return bytes.toString('latin1', id?.start, id?.end).trim();
}

/** A pipe is one conversation, in which we take the server's side. */
export class StdioReader implements Reader<StdioSighting> {
  readonly #offer = new Offer();
  readonly #conversation: Conversation;
  /** Parsing makes one number of neighbouring ids above 2^53, so those calls are told apart by their digits. */
  readonly #digits = new WeakMap<Operation, string>();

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
    if (seen.from === 'process') return [];
    const { from, frame, atMs } = seen;
    const conversation = this.#conversation;
    const oversize = oversizeOf(frame);
    return messagesIn(frame).map((message, index) => {
      const digits = isRounded(message.id) && typeof frame === 'string' ? digitsOfId(frame, index) : undefined;
      if (from === 'server') {
        const answers = digits
          ? conversation.open.server.withId(message.id).find((open) => this.#digits.get(open) === digits)
          : undefined;
        return void conversation.sent(message, { atMs, oversize, answers });
      }
      const operation = conversation.received(message, { atMs, oversize });
      if (operation && digits) this.#digits.set(operation, digits);
      return operation;
    });
  }
}
