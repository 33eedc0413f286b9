import { lazy } from '../lazy.js';
import { ANY_MARKER } from '../markers.js';
import { isCommonWord } from '../people/common-words.js';
import { termsIn, type FieldKind, type FieldRule, type Place } from './field-kinds.js';
import { FIELD_RULES } from './field-rules.js';

/** Only a name's end is read, where its head word is, so that a huge key costs no more than a normal one. */
const LONGEST_NAME = 128;
const LONGEST_TERM_IN_WORDS = 3;

/** Last words that only say how the value is carried: `body_raw` is a body, `address2` an address. */
export const CARRIERS = 'value|val|data|string|str|raw|json|plain|preview|list|b64';
const CARRIER = new RegExp(`^(?:\\d+|${CARRIERS})s?$`);

/** Found even when a name has no word breaks, as in PGPASSWORD. */
const UNMISTAKABLE_ENDING = /(password|passwd|passphrase|secret|token|apikey|cookie|credential|email)s?$/;

/** `SSHPASS`, `dbpwd` and `OPENAIKEY`. In lower case, too many words end in `key`. */
const RUN_TOGETHER_SECRET = /(?:[A-Z]{2}(?:PASS|PWD|KEY)|[a-z]{2}(?:pass|pwd))$/;
const ONE_WHO_ACTS = /^([a-z]{4,})(?:er|or|ee)s?$/;

const NOT_ASCII = /[\u0080-\uffff]/;
const ASCII_WORD = /[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
const ANY_WORD = lazy(() => /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}]+|\d+/gu);

function withoutAccents(text: string): string {
  if (!NOT_ASCII.test(text)) return text;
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

/** Past every rule. */
const NONE = FIELD_RULES.length;

/** For each place, the position of the first rule that has a term there. */
type Positions = Record<Place, number>;

class TermIndex {
  readonly #rules: readonly FieldRule[];
  readonly #terms = new Map<string, Positions>();
  readonly #ending: RegExp;
  readonly #inside: RegExp;

  constructor(rules: readonly FieldRule[]) {
    this.#rules = rules;
    rules.forEach(({ terms }, position) => {
      for (const [place, list] of Object.entries(terms) as [Place, string][]) {
        for (const term of termsIn(withoutAccents(list).replaceAll('_', ''))) this.#add(term, place, position);
      }
    });
    const termsAt = (place: Place): string =>
      [...this.#terms.keys()].filter((term) => this.#terms.get(term)![place] < NONE).join('|') || '(?!)';
    this.#ending = new RegExp(`(?:${termsAt('ending')})$`);
    this.#inside = new RegExp(termsAt('inside'), 'g');
  }

  /** With `endsAnywhere`, every word counts as a last word. */
  firstRuleFor(words: readonly string[], endsAnywhere: boolean): FieldRule | undefined {
    const joined = words.join('');
    const head = words.findLastIndex((word) => !CARRIER.test(word));
    let first = this.#terms.get(this.#ending.exec(joined)?.[0] ?? '')?.ending ?? NONE;
    for (const term of joined.match(this.#inside) ?? []) first = Math.min(first, this.#terms.get(term)!.inside);
    for (const term of withSingulars(joined)) first = Math.min(first, this.#terms.get(term)?.whole ?? NONE);
    words.forEach((word, at) => {
      const isLast = endsAnywhere || at === head || at === words.length - 1;
      for (const term of termsEndingAt(words, at + 1)) {
        const found = this.#terms.get(term);
        if (found) first = Math.min(first, found.anywhere, isLast ? found.end : NONE, at === 0 ? found.start : NONE);
      }
      first = Math.min(first, this.#terms.get(UNMISTAKABLE_ENDING.exec(word)?.[1] ?? '')?.anywhere ?? NONE);
    });
    return this.#rules[first];
  }

  #add(term: string, place: Place, position: number): void {
    const positions = this.#terms.get(term) ?? {
      whole: NONE,
      start: NONE,
      end: NONE,
      anywhere: NONE,
      ending: NONE,
      inside: NONE,
    };
    positions[place] = Math.min(positions[place], position);
    this.#terms.set(term, positions);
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

/** `acknowledgers`, `grantee`. Things that are named this way, such as `printer`, are common words themselves. */
function namesOneWhoActs(word: string): boolean {
  const verb = ONE_WHO_ACTS.exec(word)?.[1];
  return verb !== undefined && !isCommonWord(word) && (isCommonWord(verb) || isCommonWord(`${verb}e`));
}

export function classifyField(name: string): FieldKind {
  const rule = fieldRuleFor(name);
  if (rule) return rule.kind;
  const last = wordsOf(name).at(-1) ?? '';
  if (RUN_TOGETHER_SECRET.test(name.slice(-LONGEST_NAME)) && !isCommonWord(last)) return 'secret';
  return namesOneWhoActs(last) ? 'person' : 'neutral';
}
