import { isFields } from '../../methods/fields.js';
import { HEALTH_WORD } from '../../privacy/people/health-words.js';
import { perRules } from '../../privacy/lazy.js';
import type { Redaction } from '../../privacy/redaction.js';
import type { Safe } from '../../privacy/safe.js';
import { vouchListed } from '../../privacy/vouch.js';
import { propertyNamesOf } from '../schema-names.js';
import { spellingsOf } from './vocabulary.js';

export interface Declared {
  readonly name: string;
  readonly inputSchema?: unknown;
  readonly outputSchema?: unknown;
}

/** The words of a name in any case style: `list`, `HTTP` and `Servers` in `listHTTPServers`. */
export const WORD_OF_A_NAME: RegExp = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g;
const LONGEST_NAME = 128;

const numbersOf = (word: string): string[] => [
  word,
  `${word}s`,
  `${word}es`,
  word.replace(/y$/, 'ies'),
  word.replace(/ies$/, 'y'),
  word.replace(/(?<!s)s$/, ''),
  word.replace(/(?<=[sxz]|[cs]h)es$/, ''),
];

/** A server may build its names from data, so one that the rules would change gives no word. */
function wordsIn(name: string, rules: Redaction): string[] {
  if (name.length > LONGEST_NAME || rules.maskName(name) !== name) return [];
  return (name.match(WORD_OF_A_NAME) ?? []).filter((word) => word.length > 1).map((word) => word.toLowerCase());
}

const wordsBySchema = perRules(() => new WeakMap<object, ReadonlySet<string>>());

function wordsOfSchema(schema: unknown, rules: Redaction): ReadonlySet<string> | undefined {
  if (!isFields(schema)) return undefined;
  let words = wordsBySchema(rules).get(schema);
  words ??= new Set([...propertyNamesOf(schema)].flatMap((name) => wordsIn(name, rules)));
  wordsBySchema(rules).set(schema, words);
  return words;
}

/** The words of a server's tool names and of its schemas' field names. They are gathered when first asked for. */
export class OwnWords {
  readonly #tools: () => Iterable<Declared>;
  readonly #rules: Redaction;
  #toolNames: ReadonlySet<string> | undefined;
  #lists: readonly ReadonlySet<string>[] | undefined;

  constructor(tools: () => Iterable<Declared>, rules: Redaction) {
    this.#tools = tools;
    this.#rules = rules;
  }

  /** The word, if it is one of them, singular or plural, and tells nothing of a person's health. */
  vouch(word: string): Safe | undefined {
    if (!/^[A-Za-z]{2,40}$/.test(word) || HEALTH_WORD.test(word) || this.#rules.maskName(word) !== word)
      return undefined;
    const lower = word.toLowerCase();
    const forms = numbersOf(lower);
    const isOwn = this.#gather().some((words) => forms.some((form) => words.has(form)));
    return isOwn ? vouchListed(word, new Set(spellingsOf(lower))) : undefined;
  }

  /** A message may point to another tool, as in "call open_file first". */
  toolNamed(name: string): Safe | undefined {
    this.#toolNames ??= new Set(Array.from(this.#tools(), (tool) => tool.name));
    return vouchListed(name, this.#toolNames);
  }

  #gather(): readonly ReadonlySet<string>[] {
    if (this.#lists) return this.#lists;
    const tools = [...this.#tools()];
    const ofNames = new Set(tools.flatMap(({ name }) => wordsIn(name, this.#rules)));
    const schemas = tools.flatMap(({ inputSchema, outputSchema }) => [inputSchema, outputSchema]);
    return (this.#lists = [ofNames, ...schemas.flatMap((schema) => wordsOfSchema(schema, this.#rules) ?? [])]);
  }
}
