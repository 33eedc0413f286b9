import { CONVERSATION_KEYS } from '../../methods/conversation-keys.js';
import type { Fields } from '../../methods/fields.js';
import { Skimmer, valueOf, type Wanted } from './skimmer.js';

/** A longer message passes like any other, but is only skimmed. */
export const MOST_BYTES_READ = 8 * 1024 * 1024;
const MOST_MESSAGES_SKIMMED = 1000;

/** What is left of messages that were too long to keep, or were cut short. */
export interface Skimmed {
  readonly messages: readonly Fields[];
  readonly bytes: number;
}

/** One line, event or body: a JSON-RPC message, a batch of them, or anything else. */
export type Frame = string | Skimmed;

const ESSENTIALS: Wanted = {
  jsonrpc: {},
  id: {},
  method: {},
  params: {
    name: {},
    clientInfo: { name: {} },
    _meta: {
      traceparent: {},
      tracestate: {},
      'io.modelcontextprotocol/clientInfo': { name: {} },
      'io.modelcontextprotocol/protocolVersion': {},
      ...Object.fromEntries(CONVERSATION_KEYS.map((key) => [key, {}])),
    },
  },
  result: { isError: {}, resultType: {}, status: {}, taskId: {} },
  error: { code: {} },
};

/** Gathers one frame after another, and never holds more than the limit. */
export class FrameBuffer {
  #pieces: Buffer[] = [];
  #skimmer: Skimmer | undefined;
  #bytes = 0;

  get bytes(): number {
    return this.#bytes;
  }

  add(piece: Buffer): void {
    this.#bytes += piece.length;
    this.#pieces.push(piece);
    if (this.#bytes > MOST_BYTES_READ) this.skim();
  }

  /** Gives up the whole of this frame, to keep its essentials. */
  skim(): void {
    this.#skimmer ??= new Skimmer(ESSENTIALS, MOST_MESSAGES_SKIMMED);
    for (const piece of this.#pieces.splice(0)) this.#skimmer.write(piece);
  }

  take(): Frame {
    const [pieces, skimmer, bytes] = [this.#pieces, this.#skimmer, this.#bytes];
    this.#pieces = [];
    this.#skimmer = undefined;
    this.#bytes = 0;
    if (skimmer) return { messages: skimmer.messages.map(valueOf) as Fields[], bytes };
    return (pieces.length === 1 ? pieces[0]! : Buffer.concat(pieces)).toString();
  }
}

export function oversizeOf(frame: Frame): number | undefined {
  return typeof frame === 'string' ? undefined : frame.bytes;
}

/** The essentials of a text that does not parse. */
export function skimmed(text: string): Frame {
  const frame = new FrameBuffer();
  frame.add(Buffer.from(text));
  frame.skim();
  return frame.take();
}
