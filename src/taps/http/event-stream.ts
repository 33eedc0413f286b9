import { FrameBuffer, type Frame } from '../bytes/frame.js';

export interface ServerEvent {
  readonly type: string;
  readonly data: Frame;
  /** A stream whose events have ids can be resumed. */
  readonly id: string | undefined;
}

const [LINE_FEED, CARRIAGE_RETURN] = [0x0a, 0x0d];
const NEW_LINE = Buffer.from('\n');
const LONGEST_ID = 256;
/** Enough of a line to tell its field, and the type or id of an event. */
const HEAD_BYTES = LONGEST_ID + 16;
/** The bytes of a byte-order mark, read as Latin-1, may stand before the first field. */
const FIELD = /^(?:ï»¿)?(?<name>data|event|id):/;

/** Reads server-sent events from the pieces of a stream. An event's data may be of any length. */
export class EventStreamReader {
  readonly #onEvent: (event: ServerEvent) => void;
  readonly #data = new FrameBuffer();
  #type = '';
  #id: string | undefined;
  #head = '';
  #isInData = false;
  #isAfterReturn = false;

  constructor(onEvent: (event: ServerEvent) => void) {
    this.#onEvent = onEvent;
  }

  write(chunk: Buffer): void {
    const next = (byte: number, from: number): number => {
      const at = chunk.indexOf(byte, from);
      return at === -1 ? chunk.length : at;
    };
    let [feedAt, returnAt] = [-1, -1];
    for (let start = 0; start < chunk.length;) {
      if (feedAt < start) feedAt = next(LINE_FEED, start);
      if (returnAt < start) returnAt = next(CARRIAGE_RETURN, start);
      const end = Math.min(feedAt, returnAt);
      const isRestOfLineEnd = this.#isAfterReturn && chunk[start] === LINE_FEED;
      if (end > start) this.#addToLine(chunk.subarray(start, end));
      if (end < chunk.length && !isRestOfLineEnd) this.#endLine();
      this.#isAfterReturn = chunk[end] === CARRIAGE_RETURN;
      start = end + 1;
    }
  }

  #addToLine(piece: Buffer): void {
    if (this.#isInData) return this.#data.add(piece);
    const bytesBefore = this.#head.length;
    this.#head += piece.toString('latin1', 0, HEAD_BYTES - bytesBefore);
    const field = FIELD.exec(this.#head);
    if (field?.groups?.name !== 'data') return;
    this.#isInData = true;
    if (this.#data.bytes > 0) this.#data.add(NEW_LINE);
    this.#data.add(piece.subarray(field[0].length - bytesBefore));
  }

  #endLine(): void {
    const field = this.#isInData ? undefined : FIELD.exec(this.#head);
    if (field?.groups?.name === 'event') this.#type = this.#head.slice(field[0].length).trim();
    if (field?.groups?.name === 'id') this.#id = this.#head.slice(field[0].length).trim().slice(0, LONGEST_ID);
    if (this.#head === '') this.#endEvent();
    this.#head = '';
    this.#isInData = false;
  }

  #endEvent(): void {
    const event = { type: this.#type || 'message', id: this.#id, data: this.#data.take() };
    this.#type = '';
    this.#id = undefined;
    if (event.data !== '' || event.id !== undefined) this.#onEvent(event);
  }
}
