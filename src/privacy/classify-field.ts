import { FIELD_RULES, type FieldKind, type FieldRule } from './field-rules.js';
import { ANY_MARKER } from './markers.js';

/** Only a name's end is read, where its head word is, so that a huge key costs no more than a normal one. */
const LONGEST_NAME = 128;
const LONGEST_TERM_IN_WORDS = 3;

/** Last words that only say how the value is carried: `body_raw` is a body, `address2` an address. */
const CARRIER = /^(?:\d+|value|val|data|string|str|raw|json|plain|preview|list|b64)s?$/;

/** Found even when a name has no word breaks, as in PGPASSWORD. */
const UNMISTAKABLE_ENDING = /(?:password|passwd|secret|token|apikey|cookie|credential|email)$/;

const COMPILED = FIELD_RULES.map((rule) => ({ rule, terms: new Set(rule.terms) }));

export function wordsOf(name: string): string[] {
  const plain = name
    .slice(-LONGEST_NAME)
    .replace(ANY_MARKER, ' ')
    .normalize('NFKD')
    .replace(/[\p{M}\p{Cf}]/gu, '');
  const words = plain.match(/\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}]+|\d+/gu) ?? [];
  return words.map((word) => word.toLowerCase());
}

function withSingulars(term: string): string[] {
  if (!term.endsWith('s') || term.endsWith('ss')) return [term];
  return [term, term.slice(0, -1), term.replace(/(?<=ss|x|ch|us)es$/, '').replace(/ies$/, 'y')];
}

/** The terms that a run of words can be read as, when it ends just before `end`. */
export function termsEndingAt(words: readonly string[], end: number): string[] {
  const found: string[] = [];
  for (let start = end - 1; start >= Math.max(0, end - LONGEST_TERM_IN_WORDS); start--) {
    found.push(...withSingulars(words.slice(start, end).join('')));
  }
  return found;
}

export function fieldRuleFor(name: string): FieldRule | undefined {
  const words = wordsOf(name);
  const head = words.findLastIndex((word) => !CARRIER.test(word)) + 1;
  const anywhere = words.flatMap((_, at) => termsEndingAt(words, at + 1));
  const candidates = {
    whole: withSingulars(words.join('')),
    end: [...termsEndingAt(words, words.length), ...termsEndingAt(words, head)],
    anywhere: anywhere.flatMap((term) => [term, ...(UNMISTAKABLE_ENDING.exec(term) ?? [])]),
  };
  return COMPILED.find(({ rule, terms }) => candidates[rule.place].some((term) => terms.has(term)))?.rule;
}

export function classifyField(name: string): FieldKind {
  return fieldRuleFor(name)?.kind ?? 'neutral';
}
