import { isFields } from '../../methods/fields.js';
import type { Abridger } from './abridger.js';
import { parseJson } from './json.js';

export interface Damage {
  readonly damagedLines: number;
  readonly firstLine: number;
}

type Piece = { readonly document: unknown } | Damage;

/** The lines and bytes that are done with, and the damage after them: a document that may still be being written. */
export interface BlockEnd {
  readonly lines: number;
  readonly bytes: number;
  readonly tail?: Damage;
  readonly tailLines: number;
}

/** An export has one of these keys, once. It cannot occur inside a string, where its quotes would be escaped. */
const EXPORT_KEY = /"(?:resource(?:Spans|Metrics|Logs)|batches)"\s*:/;
const BETWEEN_DOCUMENTS = /[\s[\],]/;

const LINE_FEED = 0x0a;
const COMPACT_EXPORT = '{"resourceSpans":[';

/**
 * The JSON objects in a block: one a line, pretty-printed, or in an array. Damage costs only the object it is in.
 */
export function* documentsIn(block: Buffer, abridger: Abridger): Generator<Piece | BlockEnd> {
  const assembler = new Assembler();
  const lineStarts = [0];
  let start = 0;
  // Not readline, which may split at U+2028 inside a string.
  for (let end = block.indexOf(LINE_FEED); end >= 0; end = block.indexOf(LINE_FEED, start)) {
    const line = block.subarray(start, end);
    const document = line.toString('latin1', 0, COMPACT_EXPORT.length) === COMPACT_EXPORT && abridger.parse(line);
    yield* isFields(document) ? assembler.addDocument(document) : assembler.addLine(line.toString());
    lineStarts.push((start = end + 1));
  }
  yield* assembler.addLine(block.toString('utf8', start));
  const [tail] = assembler.abandon();
  const lines = (tail?.firstLine ?? lineStarts.length) - 1;
  yield {
    lines,
    bytes: tail ? (lineStarts[lines] as number) : block.length,
    tail,
    tailLines: lineStarts.length - 1 - lines,
  };
}

class Assembler {
  #lineNumber = 0;
  #parts: string[] = [];
  #firstLine = 0;
  #depth = 0;
  #hasExportKey = false;

  /** A line that is a document by itself. */
  *addDocument(document: unknown): Generator<Piece> {
    this.#lineNumber += 1;
    yield* this.abandon();
    yield { document };
  }

  *addLine(rawLine: string): Generator<Piece> {
    this.#lineNumber += 1;
    // trim() also removes a carriage return and a byte-order mark.
    let line = rawLine.trim();
    if (line === '') return;

    const hasExportKey = EXPORT_KEY.test(line);
    const document = (hasExportKey || this.#depth === 0) && line.startsWith('{') ? parseJson(line) : undefined;
    if (document) {
      yield* this.abandon();
      yield { document };
      return;
    }
    if (hasExportKey && this.#hasExportKey) {
      // A new export began before the last one ended, which took this one's opening brace with it.
      yield* this.abandon();
      if (line.startsWith('"')) line = `{${line}`;
    }
    yield* this.#scan(line);
    if (hasExportKey && this.#depth > 0) this.#hasExportKey = true;
  }

  *abandon(): Generator<Damage> {
    if (this.#parts.length > 0) yield { damagedLines: this.#parts.length, firstLine: this.#firstLine };
    this.#reset();
  }

  *#scan(line: string): Generator<Piece> {
    let start = 0;
    let inString = false;
    for (let at = 0; at < line.length; at++) {
      const character = line.charAt(at);
      if (inString) {
        if (character === '\\') at += 1;
        else if (character === '"') inString = false;
      } else if (character === '{') {
        if (this.#depth++ > 0) continue;
        start = at;
        this.#firstLine = this.#lineNumber;
      } else if (this.#depth === 0) {
        if (BETWEEN_DOCUMENTS.test(character)) continue;
        yield { damagedLines: 1, firstLine: this.#lineNumber };
        return;
      } else if (character === '"') {
        inString = true;
      } else if (character === '}' && --this.#depth === 0) {
        this.#parts.push(line.slice(start, at + 1));
        const document = parseJson(this.#parts.join('\n'));
        if (!document) return yield* this.abandon();
        this.#reset();
        yield { document };
      }
    }
    if (this.#depth > 0) this.#parts.push(line.slice(start));
  }

  #reset(): void {
    this.#parts = [];
    this.#depth = 0;
    this.#hasExportKey = false;
  }
}
