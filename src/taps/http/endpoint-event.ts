import { Transform, type TransformCallback } from 'node:stream';

/** Past this, the stream's first event is no endpoint. */
const MOST_BYTES_SEARCHED = 16 * 1024;
/** All is read as Latin-1, in which a byte-order mark is three characters. */
const FIRST_DATA = /(?<=^(?:ï»¿)?data:) ?(?<value>[^\r\n]*)/dm;
const END_OF_EVENT = /\n[\r\n]|\r\r/;
const IS_ENDPOINT = /^(?:ï»¿)?event: ?endpoint$/m;

/** Whether a line's value, as far as it has come, may be a whole URL. A JSON-RPC message never is. */
const mayBeUrl = (value: string): boolean => /^(?:h|\/\/|\/?$)/i.test(value);

/**
 * On the old SSE transport, a stream's first event says where to post messages. This passes a stream as it is, but for
 * the URL in that event, which alone is held until it is whole.
 */
export class EndpointTranslation extends Transform {
  readonly #translate: (url: string) => string | undefined;
  /** Absent once the first event has passed. */
  #head: string | undefined = '';
  #bytesPassed = 0;

  constructor(translate: (url: string) => string | undefined) {
    super();
    this.#translate = translate;
  }

  override _transform(chunk: Buffer, _: BufferEncoding, done: TransformCallback): void {
    if (this.#head === undefined) return done(null, chunk);
    const head = (this.#head += chunk.toString('latin1'));
    const data = FIRST_DATA.exec(head);
    const [start = head.length, end = head.length] = data?.indices?.groups?.value ?? [];
    const value = head.slice(start, end);
    const isEmpty = value === '' && end < head.length;
    const restOfEvent = END_OF_EVENT.exec(head.slice(end))?.index;
    if (isEmpty || !mayBeUrl(value)) this.#release(head);
    else if (restOfEvent !== undefined) {
      const isEndpoint = IS_ENDPOINT.test(head.slice(0, end + restOfEvent));
      this.#release(head.slice(0, start) + ((isEndpoint && this.#translate(value)) || value) + head.slice(end));
    } else if (head.length > MOST_BYTES_SEARCHED) this.#release(head);
    else this.#pass(head.slice(0, start));
    done();
  }

  override _flush(done: TransformCallback): void {
    if (this.#head !== undefined) this.#release(this.#head);
    done();
  }

  #pass(head: string): void {
    if (head.length > this.#bytesPassed) this.push(Buffer.from(head.slice(this.#bytesPassed), 'latin1'));
    this.#bytesPassed = head.length;
  }

  #release(head: string): void {
    this.#pass(head);
    this.#head = undefined;
  }
}
