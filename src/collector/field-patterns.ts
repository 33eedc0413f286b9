import { fieldRuleFor } from '../privacy/classify-field.js';
import type { FieldRule } from '../privacy/field-rules.js';

/** The table joins a term's words and RE2 cannot join a name's, so terms are split again before these last words. */
const LAST_WORD =
  /^(.{2,}?)(id|string|str|phrase|verifier|code|token|answer|hash|url|name|number|date|line|address|for|key|security|card|license|term|trace|place|phone|detail|num|no|account|by|(?<=born)at)$/;

const PLURAL = '(?:e?s)?';
const WORD_START = '(?:^|[^a-z])';
const WORD_END = '(?:[^a-z]|$)';
/** As in classify-field.ts: `body_raw` is a body. */
const CARRIERS = '(?:[^a-z]+(?:value|val|data|string|str|raw|json|plain|preview|list|b64)s?)*';

function alternatives(terms: readonly string[]): string {
  // Sorted, because Go merges the common prefixes of neighbours only.
  const joined = terms.toSorted().join('|');
  return terms.length === 1 ? joined : `(?:${joined})`;
}

function anyTerm(terms: readonly string[]): string {
  const words: string[] = [];
  const byLastWord = new Map<string, string[]>();
  for (const term of terms) {
    const [, first, last] = LAST_WORD.exec(term) ?? [];
    if (first && last) byLastWord.set(last, [...(byLastWord.get(last) ?? []), first]);
    else words.push(term.replace(/(?<=.[^aeiou])y$/, '(?:y|ie)'));
  }
  const phrases = [...byLastWord].map(([last, firsts]) => `${alternatives(firsts)}[^a-z]?${last}`);
  return alternatives([...words, ...phrases]);
}

/** The terms that count even inside a longer word, as in PGPASSWORD. */
export function unmistakableTerms(rule: FieldRule): string[] {
  return rule.terms.filter((term) => !/^\d/.test(term) && fieldRuleFor(`zz${term}`) === rule);
}

/** An RE2 pattern for the attribute names that a field rule matches, once camel case has been split. */
export function fieldPattern(rule: FieldRule): string {
  // A digit starts a new word even after a letter, as in `my2faCode`.
  const term = anyTerm(rule.terms).replace(/(?<=[:|])\d/g, '[a-z]*$&');
  switch (rule.place) {
    case 'whole':
      return `(?i)^${term}${PLURAL}$`;
    case 'end':
      return `(?i)${WORD_START}${term}${PLURAL}${CARRIERS}[^a-z]*$`;
    case 'anywhere':
      return `(?i)(?:${[WORD_START + term, ...unmistakableTerms(rule)].join('|')})${PLURAL}${WORD_END}`;
  }
}
