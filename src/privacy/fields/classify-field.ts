import { lazy } from '../lazy.js';
import { ANY_MARKER } from '../markers.js';
import { termsIn, type FieldKind, type FieldRule, type Place } from './field-kinds.js';
import { FIELD_RULES } from './field-rules.js';

/** Only a name's end is read, where its head word is, so that a huge key costs no more than a normal one. */
const LONGEST_NAME = 128;
const LONGEST_TERM_IN_WORDS = 3;

/** Last words that only say how the value is carried: `body_raw` is a body, `address2` an address. */
export const CARRIERS = 'value|val|data|string|str|raw|json|plain|preview|list|b64';
const CARRIER = new RegExp(`^(?:\\d+|${CARRIERS})s?$`);

/** Found even when a name has no word breaks, as in PGPASSWORD. */
const UNMISTAKABLE_ENDING = /(?:password|passwd|secret|token|apikey|cookie|credential|email)$/;

const NOT_ASCII = /[\u0080-\uffff]/;
const ASCII_WORD = /[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
const ANY_WORD = lazy(() => /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}]+|\d+/gu);

function withoutAccents(text: string): string {
  // Composed again, or a Korean syllable would match the start of another.
  return text
    .normalize('NFKD')
    .replace(/[\p{M}\p{Cf}]/gu, '')
    .normalize('NFC');
}

export function wordsOf(name: string): string[] {
  const tail = name.slice(-LONGEST_NAME).replace(ANY_MARKER, ' ');
  const words = NOT_ASCII.test(tail) ? withoutAccents(tail).match(ANY_WORD()) : tail.match(ASCII_WORD);
  return words?.map((word) => word.toLowerCase()) ?? [];
}

function withSingulars(term: string): string[] {
  if (!term.endsWith('s') || term.endsWith('ss')) return [term];
  return [term, term.slice(0, -1), term.replace(/(?<=ss|x|ch|us)es$/, '').replace(/ies$/, 'y')];
}

/** The terms that a run of words can be read as, when it ends just before `end`. */
export function termsEndingAt(words: readonly string[], end: number): string[] {
  const found: string[] = [];
  let term = '';
  for (let start = end - 1; start >= Math.max(0, end - LONGEST_TERM_IN_WORDS); start--) {
    term = words[start] + term;
    found.push(...withSingulars(term));
  }
  return found;
}

/** For each place, the position of the first rule that has a term. */
class TermIndex {
  readonly #rules: readonly FieldRule[];
  readonly #positions: Record<Place, Map<string, number>>;
  readonly #byLetters: readonly (readonly [Place, RegExp])[];

  constructor(rules: readonly FieldRule[]) {
    const index = (place: Place): Map<string, number> => {
      const lists = rules.map(({ terms }) => withoutAccents(terms[place] ?? '').replaceAll('_', ''));
      return new Map(lists.flatMap((list, at) => termsIn(list).map((term) => [term, at] as const)).reverse());
    };
    const [ending, inside] = [index('ending'), index('inside')];
    const anyOf = (terms: Map<string, number>): string => `(?:${[...terms.keys()].join('|') || '(?!)'})`;
    this.#rules = rules;
    this.#positions = {
      whole: index('whole'),
      start: index('start'),
      end: index('end'),
      anywhere: index('anywhere'),
      ending,
      inside,
    };
    this.#byLetters = [
      ['ending', new RegExp(`${anyOf(ending)}$`, 'g')],
      ['inside', new RegExp(anyOf(inside), 'g')],
    ];
  }

  /** With `endsAnywhere`, every word counts as a last word. */
  firstRuleFor(words: readonly string[], endsAnywhere: boolean): FieldRule | undefined {
    let first = Infinity;
    const look = (place: Place, terms: readonly string[] | null): void => {
      for (const term of terms ?? []) first = Math.min(first, this.#positions[place].get(term) ?? Infinity);
    };
    const joined = words.join('');
    const head = words.findLastIndex((word) => !CARRIER.test(word)) + 1;
    look('whole', withSingulars(joined));
    look('start', termsEndingAt(words, Math.min(1, words.length)));
    words.forEach((word, at) => {
      const terms = termsEndingAt(words, at + 1);
      look('anywhere', terms);
      look('anywhere', UNMISTAKABLE_ENDING.exec(word.endsWith('s') ? word.slice(0, -1) : word));
      if (endsAnywhere || at + 1 === head || at + 1 === words.length) look('end', terms);
    });
    for (const [place, pattern] of this.#byLetters) look(place, joined.match(pattern));
    return this.#rules[first];
  }
}

const ALL_RULES = lazy(() => new TermIndex(FIELD_RULES));
const LABEL_RULES = lazy(() => new TermIndex(FIELD_RULES.filter((rule) => rule.decidesLabels)));

/** A name with spaces was written for people, so its last word need not be its head: `Password input field`. */
export function fieldRuleFor(name: string): FieldRule | undefined {
  const words = wordsOf(name);
  const isForPeople = /\S\s+\S/.test(name.slice(-LONGEST_NAME));
  return (isForPeople ? LABEL_RULES().firstRuleFor(words, true) : undefined) ?? ALL_RULES().firstRuleFor(words, false);
}

export function classifyField(name: string): FieldKind {
  return fieldRuleFor(name)?.kind ?? 'neutral';
}
