import { termsEndingAt, wordsOf } from './classify-field.js';

/** Field names and patterns that a user listed. A name matches in any case style. */
export class FieldList {
  readonly isEmpty: boolean;
  readonly #terms: ReadonlySet<string>;
  readonly #patterns: readonly RegExp[];

  constructor(fields: readonly (string | RegExp)[]) {
    this.isEmpty = fields.length === 0;
    this.#terms = new Set(fields.filter((field) => typeof field === 'string').map((name) => wordsOf(name).join('')));
    this.#patterns = fields.filter((field) => field instanceof RegExp).map(globalCopy);
  }

  /** The whole name is listed. */
  has(name: string): boolean {
    if (this.isEmpty) return false;
    return this.#patterns.some((pattern) => name.search(pattern) >= 0) || this.#terms.has(wordsOf(name).join(''));
  }

  /** Also a plural, or a longer name with the same end: `name` covers `owner_names`. */
  covers(name: string): boolean {
    if (this.isEmpty) return false;
    const words = wordsOf(name);
    return this.has(name) || termsEndingAt(words, words.length).some((term) => this.#terms.has(term));
  }
}

/** A sticky pattern would look only at a text's start. */
export function globalCopy(pattern: RegExp): RegExp {
  return new RegExp(pattern.source, `${pattern.flags.replace(/[gy]/g, '')}g`);
}
