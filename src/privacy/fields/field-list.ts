import { termsEndingAt, wordsOf } from './classify-field.js';

const OWN_ATTRIBUTE = /^(?:mcp|mcp_spans|gen_ai)\./;

const termOf = (name: string): string => wordsOf(name).join('');

/** Field names and patterns that a user listed. A name matches in any case style. */
export class FieldList {
  readonly isEmpty: boolean;
  readonly #terms: ReadonlySet<string>;
  /** Of a path such as `patient.ward`, the last step. A key is judged without those above it. */
  readonly #lastSteps: ReadonlySet<string>;
  readonly #patterns: readonly RegExp[];

  constructor(fields: readonly (string | RegExp)[]) {
    this.isEmpty = fields.length === 0;
    const names = fields.filter((field) => typeof field === 'string');
    const paths = names.filter((name) => !OWN_ATTRIBUTE.test(name));
    this.#terms = new Set(names.map(termOf));
    this.#lastSteps = new Set(paths.map((path) => path.split(/[./]/).map(termOf).findLast(Boolean)!));
    this.#patterns = fields.filter((field) => field instanceof RegExp).map(globalCopy);
  }

  /** The whole name is listed. */
  has(name: string): boolean {
    if (this.isEmpty) return false;
    return this.#patterns.some((pattern) => name.search(pattern) >= 0) || this.#terms.has(termOf(name));
  }

  /** Also a plural, a longer name with the same end (`name` covers `owner_names`), and the last step of a path. */
  covers(name: string): boolean {
    if (this.isEmpty) return false;
    const words = wordsOf(name);
    if (this.has(name) || this.#lastSteps.has(words.join(''))) return true;
    return termsEndingAt(words, words.length).some((term) => this.#terms.has(term));
  }
}

/** A sticky pattern would look only at a text's start. */
export function globalCopy(pattern: RegExp): RegExp {
  return new RegExp(pattern.source, `${pattern.flags.replace(/[gy]/g, '')}g`);
}
