import type { Fields } from '../../methods/fields.js';
import { MOST_BYTES_READ, type Frame } from '../bytes/frame.js';
import { messagesIn, noteUnreadable } from '../bytes/messages.js';
import type { Line } from './lines.js';

const OPENS_INDENTED = /^[[{]\s*$/;
const CLOSES_INDENTED = /^[\]}]\s*$/;

/** Gathers the messages of one direction. Peers that decode a stream, as Go's do, also take JSON that is indented. */
export class LineReader {
  readonly #from: Line['from'];
  #indented: string | undefined;

  constructor(from: Line['from']) {
    this.#from = from;
  }

  read(line: Frame): { readonly frame: Frame; readonly messages: readonly Fields[] } {
    const frame = typeof line === 'string' ? this.#gather(line) : line;
    const messages = messagesIn(frame);
    if (messages.length === 0) noteUnreadable(frame, this.#from);
    return { frame, messages };
  }

  /** Gives nothing until an indented message is whole. */
  #gather(line: string): string {
    if (this.#indented === undefined && !OPENS_INDENTED.test(line)) return line;
    const text = (this.#indented ?? '') + line;
    const goesOn = this.#indented === undefined || (/^\s/.test(line) && text.length < MOST_BYTES_READ);
    if (!goesOn && !CLOSES_INDENTED.test(line)) {
      noteUnreadable(this.#indented!, this.#from);
      this.#indented = undefined;
      return this.#gather(line);
    }
    this.#indented = goesOn ? text : undefined;
    return goesOn ? '' : text;
  }
}
