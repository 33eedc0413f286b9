import { CARRIERS, fieldRuleFor } from '../privacy/fields/classify-field.js';
import { termsIn, type FieldRule, type Place } from '../privacy/fields/field-kinds.js';

const PLURAL = '(?:e?s)?';
/** Cheaper for RE2 than `\PL`. */
const NO_LETTER = '[^a-zÀ-\\x{ffff}]';
const WORD_START = `(?:^|${NO_LETTER})`;
const WORD_END = `(?:${NO_LETTER}|$)`;
const WORD_BREAK = '[^a-z]?';
/** As in classify-field.ts: `body_raw` is a body. */
const CARRIED = `(?:${NO_LETTER}+(?:${CARRIERS})s?)*`;

function alternatives(terms: readonly string[]): string {
  // Sorted, because Go merges the common prefixes of neighbours only.
  const joined = terms.toSorted().join('|');
  return terms.length === 1 ? joined : `(?:${joined})`;
}

/** RE2 cannot take accents off a name, so a Latin letter with one matches in both forms. */
function spelled(words: string): string {
  return (
    words
      .replaceAll('_', WORD_BREAK)
      .replace(/[À-ž]/g, (letter) => `[${letter}${letter.normalize('NFD')[0]}]`)
      // A digit starts a new word even after a letter, as in `my2faCode`.
      .replace(/^\d+(?=[a-z])/, '[a-z]*$&')
  );
}

function anyTerm(terms: readonly string[]): string {
  const words: string[] = [];
  const byLastWord = new Map<string, string[]>();
  for (const term of terms) {
    const [, first, last] = /^(.+)_(.+)$/.exec(term) ?? [];
    if (first && last) byLastWord.set(last, [...(byLastWord.get(last) ?? []), spelled(first)]);
    else words.push(spelled(term).replace(/(?<=.[^aeiou])y$/, '(?:y|ie)'));
  }
  const phrases = [...byLastWord].map(([last, firsts]) => alternatives(firsts) + WORD_BREAK + spelled(last));
  return alternatives([...words, ...phrases]);
}

/** The terms that count even inside a longer word, as in PGPASSWORD. */
export function unmistakableTerms(rule: FieldRule): string[] {
  const joined = termsIn(rule.terms.anywhere).map((term) => term.replaceAll('_', ''));
  return joined.filter((term) => /^[a-z]+$/.test(term) && fieldRuleFor(`zz${term}`) === rule);
}

const PATTERN_AT: Readonly<Record<Place, (term: string, rule: FieldRule) => string>> = {
  whole: (term) => `^${term}${PLURAL}$`,
  start: (term) => `^${term}${PLURAL}${WORD_END}`,
  end: (term) => `${WORD_START}${term}${PLURAL}${CARRIED}${NO_LETTER}*$`,
  anywhere: (term, rule) => `(?:${[WORD_START + term, ...unmistakableTerms(rule)].join('|')})${PLURAL}${WORD_END}`,
  ending: (term) => `${term}$`,
  inside: (term) => term,
};

/** An RE2 pattern for the attribute names that a field rule matches, once camel case has been split. */
export function fieldPattern(rule: FieldRule): string {
  const places = Object.entries(rule.terms) as [Place, string][];
  return `(?i)${places.map(([place, list]) => PATTERN_AT[place](anyTerm(termsIn(list)), rule)).join('|')}`;
}
