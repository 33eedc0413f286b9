import { parseJson } from './json.js';

export type Piece = { readonly document: unknown } | { readonly damagedLines: number; readonly firstLine: number };

/** An export has one of these keys, once. It cannot occur inside a string, where its quotes would be escaped. */
const EXPORT_KEY = /"resource(?:Spans|Metrics|Logs)"\s*:/;
const BETWEEN_DOCUMENTS = /[\s[\],]/;

/** The JSON objects in a stream: one a line, pretty-printed, or in an array. Damage costs only the object it is in. */
export async function* readDocuments(chunks: AsyncIterable<string>): AsyncGenerator<Piece> {
  const assembler = new Assembler();
  let unfinishedLine = '';
  for await (const chunk of chunks) {
    // Not readline: it queues lines without regard to their size, and may split at U+2028 inside a string.
    const lines = chunk.split('\n');
    lines[0] = unfinishedLine + lines[0];
    unfinishedLine = lines.pop() ?? '';
    for (const line of lines) for (const piece of assembler.addLine(line)) yield piece;
  }
  yield* assembler.addLine(unfinishedLine);
  yield* assembler.abandon();
}

class Assembler {
  #lineNumber = 0;
  #parts: string[] = [];
  #firstLine = 0;
  #depth = 0;
  #hasExportKey = false;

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

  *abandon(): Generator<Piece> {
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
