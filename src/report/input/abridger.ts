import { isAscii } from 'node:buffer';
import { ATTR } from '../../telemetry/attributes.js';
import { parseJson } from './json.js';
import { readerOf, type Reader } from './span.js';

/** Takes the place of a span's `attributes`. */
export const ABRIDGED = 'mcp_spans.values';

/** A replacement can refer to 99 groups. */
const MOST_KEYS = 99;
/** Writers that disagree on the order would otherwise have a pattern made for every line. */
const MOST_PATTERNS = 50;
/** Others would need escaping, in JSON or in the pattern. */
const PLAIN_KEY = /^[\w.-]{1,100}$/;

// Each part matches only valid JSON, so that damage is never cut away. The bounds keep the matcher's stack small.
const UNESCAPED = String.raw`[^"\\\x00-\x1f]*`;
const ESCAPE = String.raw`\\(?:["\\/bfnrt]|u[\da-fA-F]{4})`;
const CHARACTERS = `${UNESCAPED}(?:${ESCAPE}${UNESCAPED}){0,9999}`;
const INTEGER = String.raw`(?:0|[1-9]\d*)`;
const EITHER_INTEGER = `(?:${INTEGER}|"${INTEGER}")`;
const SCALAR = String.raw`\{"(?:stringValue":"${CHARACTERS}"|intValue":${EITHER_INTEGER}|boolValue":(?:true|false))\}`;
const LIST = String.raw`\{"arrayValue":\{"values":\[(?:${SCALAR}(?:,${SCALAR}){0,999})?\]\}\}`;
const COMMA_OR_END = String.raw`(?:,(?=\{)|(?=\]))`;

/** An OTLP value of each type, with one group for what is kept of it. */
const KEPT: Record<Reader['type'], string> = {
  text: String.raw`\{"stringValue":"(${CHARACTERS})"\}`,
  number: String.raw`\{"intValue":(?=${EITHER_INTEGER}\})"?(\d+)"?\}`,
  flag: String.raw`\{"boolValue":(true|false)\}`,
  list: `(${LIST})`,
};

interface Layout {
  readonly pattern: RegExp;
  readonly replacement: string;
  /** For each value of an abridged span. */
  readonly readers: readonly Reader[];
}

/**
 * Shortens a line of OTLP JSON before it is parsed. Parsing makes two objects for every attribute, which is most of the
 * cost of reading. But a writer keeps its attributes in one order, so a pattern learned from the first spans can replace
 * them with a flat list of the wanted values. A span that does not fit is left as it is, and read in full.
 */
export class Abridger {
  readonly #unwanted: readonly string[];
  readonly #keys: string[] = [];
  #layout: Layout | undefined;
  #hasLearned = false;
  #patternsMade = 0;

  /** The attributes with those keys are cut away. */
  constructor(unwanted: readonly string[] = []) {
    this.#unwanted = unwanted;
  }

  /** Undefined unless the line is JSON and there is a pattern to try. Its spans must be read before the next line's. */
  parse(line: Buffer): unknown {
    if (this.#hasLearned) this.#layout = this.#compile();
    if (!this.#layout) return undefined;
    // Latin-1 is only a copy of the bytes, so UTF-8 need not be decoded for what is cut away.
    const abridged = line.toString('latin1').replace(this.#layout.pattern, this.#layout.replacement);
    return parseJson(isAscii(line) ? abridged : Buffer.from(abridged, 'latin1').toString());
  }

  /** Takes the keys of an MCP span that was read in full, and puts each after the one that it followed there. */
  learn(keys: readonly unknown[]): void {
    if (this.#patternsMade === MOST_PATTERNS || keys.length > MOST_KEYS) return;
    let previous = -1;
    for (const key of keys) {
      if (typeof key !== 'string' || !PLAIN_KEY.test(key)) continue;
      const known = this.#keys.indexOf(key);
      if (known >= previous && known >= 0) previous = known;
      else if (known >= 0 || this.#keys.length < MOST_KEYS) {
        if (known >= 0) this.#keys.splice(known, 1);
        else previous += 1;
        this.#keys.splice(previous, 0, key);
        this.#hasLearned = true;
      }
    }
  }

  /** The readers of the values of the spans in the last line. */
  get readers(): readonly Reader[] {
    return this.#layout?.readers ?? [];
  }

  #compile(): Layout {
    this.#hasLearned = false;
    this.#patternsMade += 1;
    const readers: Reader[] = [];
    const attributes = this.#keys.map((key) => {
      const reader = this.#unwanted.includes(key) ? undefined : readerOf(key);
      if (reader) readers.push(reader);
      const value = reader ? KEPT[reader.type] : `(?:${SCALAR}|${LIST})`;
      const attribute = String.raw`\{"key":"${key.replaceAll('.', '\\.')}","value":${value}\}${COMMA_OR_END}`;
      // Requiring the method keeps the pattern off the attributes of resources and of other spans.
      return key === ATTR.method ? attribute : `(?:${attribute})?`;
    });
    // An attribute that is absent leaves an empty text or list.
    const values = readers.map(({ type }, index) => (type === 'list' ? `[$${index + 1}]` : `"$${index + 1}"`));
    return {
      pattern: new RegExp(String.raw`","attributes":\[${attributes.join('')}\]`, 'g'),
      replacement: `","${ABRIDGED}":[${values.join(',')}]`,
      readers,
    };
  }
}
