import { lazy } from './lazy.js';
import { ANY_MARKER } from './markers.js';

const WORD = lazy(
  () => /(?<!\S)[\p{Ps}\p{Pi}"'¿¡*]{0,3}(\p{L}[\p{L}\p{M}]{0,40}(?:['’-][\p{L}\p{M}]{1,30}){0,2})\p{P}{0,3}(?!\S)/gu,
);
const DATE_WORD = /^(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|GMT|UTC|[AP]M)$/;
/** Thai, Lao, Tibetan, Burmese, Ethiopic, Khmer, kana and Han, with the first half of Han's surrogate pairs. */
const UNSPACED =
  '\\u0e01-\\u109f\\u1200-\\u137f\\u1780-\\u17ff\\u3041-\\u30fa\\u3400-\\u9fff\\uf900-\\ufaff\\uff66-\\uff9d\\ud840-\\ud8bf';
const atLeastUnspaced = (letters: number): RegExp => new RegExp(`^(?:[^${UNSPACED}]*[${UNSPACED}]){${letters}}`);
const UNSPACED_PROSE = atLeastUnspaced(24);
const UNSPACED_SENTENCE = atLeastUnspaced(8);
const UNSPACED_CLAUSE = atLeastUnspaced(4);
const THREE_PARTS = /\s\S+\s+\S/;

/** So many words are prose whatever masking would take out of them. */
const PLAINLY_PROSE = 9;

function wordsIn(text: string): string[] {
  const words: string[] = [];
  for (const [, word] of text.replace(ANY_MARKER, '0').matchAll(WORD())) {
    if (!DATE_WORD.test(word!)) words.push(word!);
    if (words.length === PLAINLY_PROSE) break;
  }
  return words;
}

export function isPlainlyProse(text: string): boolean {
  if (text.length <= 2 * PLAINLY_PROSE) return false;
  if (UNSPACED_PROSE.test(text)) return true;
  return /^\s*\S+(?:\s+\S+){8}/.test(text) && wordsIn(text).length === PLAINLY_PROSE;
}

/** Five words, or fewer with another sign of a sentence; in scripts that have no spaces, eight letters. */
export function readsAsSentence(text: string): boolean {
  if ((/[。！？、，]/.test(text) ? UNSPACED_CLAUSE : UNSPACED_SENTENCE).test(text)) return true;
  if (!THREE_PARTS.test(text)) return false;

  const words = wordsIn(text);
  if (words.length < 3) return false;
  if (words.length >= 5 || /\p{L}\p{M}*\p{Sentence_Terminal}["')\s]{0,3}$/u.test(text)) return true;
  // One letter a word: Capitalised, lower case, in a script without case, or UPPER CASE.
  const shape = words.map(caseOf).join('');
  if (shape.includes('ooo')) return true;
  return words.length === 4 ? shape.includes('C') && shape.includes('l') : /^(?:lCC|CCl)$/.test(shape);
}

function caseOf(word: string): string {
  if (/^\p{Lu}\p{Ll}|^I$/u.test(word)) return 'C';
  if (/^\p{Ll}/u.test(word)) return 'l';
  return /^\p{Lo}/u.test(word) ? 'o' : 'U';
}
