import { lazy } from '../../privacy/lazy.js';
import { isNeeded, type Row } from './phrasebook.js';
import { spelledOut } from './words.js';

const NOT_ASCII = /[\x80-\uffff]/;

/** As few words as it easily finds, of which every phrase needs one. Short phrases leave no choice, so they go first. */
function telltalesOf(rows: readonly Row<string>[]): string[] {
  const telltales = new Set<string>();
  const isNew = (choice: string): boolean => !telltales.has(choice) && !telltales.has(choice.split('-', 1)[0]!);
  // A short word is a common one.
  const costOf = (words: readonly string[]): number => words.reduce((sum, word) => sum + word.length ** -3, 0);
  for (const slots of rows.map((row) => row[1].split(' ').filter(isNeeded)).sort((a, b) => a.length - b.length)) {
    if (slots.some((slot) => telltales.has(slot))) continue;
    const additions = slots.map((slot) => slot.split('|').filter(isNew));
    for (const word of additions.reduce((best, words) => (costOf(words) < costOf(best) ? words : best))) {
      telltales.add(word);
    }
  }
  return [...telltales];
}

const sourceOf = (words: readonly string[]): string => words.join('|').replace(/[-']/g, '.{1,12}');

/** A quick test that every text with one of these phrases passes, and most others fail. */
export function prefilterOf(rows: readonly Row<string>[]): (text: string) => boolean {
  const telltales = telltalesOf(rows);
  const ascii = sourceOf(telltales.filter((word) => !NOT_ASCII.test(word))).replaceAll('*', '\\w*');
  // The 0 of "3.0" is no word.
  const inAscii = new RegExp(`\\b(?:${ascii})s?\\b(?<!\\d[.,]0)(?![.,]\\d)`, 'i');
  const inOtherScripts = lazy(() => {
    const source = sourceOf(telltales.filter((word) => NOT_ASCII.test(word))).replaceAll('*', '');
    // Korean has spaces, which its phrases leave out.
    return new RegExp(source.replace(/[가-힣](?=[가-힣])/g, '$& ?') || '(?!)', 'i');
  });
  return (text) => inAscii.test(spelledOut(text)) || (NOT_ASCII.test(text) && inOtherScripts().test(text));
}
