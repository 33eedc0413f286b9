import { ANY_MARKER } from './markers.js';

const WORD =
  /(?<!\S)[\p{Ps}\p{Pi}"'¿¡*]{0,3}(\p{L}[\p{L}\p{M}]{0,40}(?:['’-][\p{L}\p{M}]{1,30}){0,2})\p{P}{0,3}(?!\S)/gu;
const DATE_WORD = /^(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|GMT|UTC|[AP]M)$/;
const UNSPACED_LETTER =
  /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}\p{sc=Tibt}\p{sc=Ethi}]/gu;
const LONG_UNSPACED_RUN = new RegExp(`${UNSPACED_LETTER.source}{32}`, 'u');
const THREE_PARTS_OR_NON_LATIN = /\s\S+\s+\S|[\u0e00-\uffff]/;

/** So many words are prose whatever masking would take out of them. */
const PLAINLY_PROSE = 9;

function wordsIn(text: string): string[] {
  const words: string[] = [];
  for (const [, word] of text.replace(ANY_MARKER, '0').matchAll(WORD)) {
    if (!DATE_WORD.test(word!)) words.push(word!);
    if (words.length === PLAINLY_PROSE) break;
  }
  return words;
}

export function isPlainlyProse(text: string): boolean {
  if (text.length <= 2 * PLAINLY_PROSE) return false;
  if (LONG_UNSPACED_RUN.test(text)) return true;
  return /^\s*\S+(?:\s+\S+){8}/.test(text) && wordsIn(text).length === PLAINLY_PROSE;
}

/** Five words, or fewer with another sign of a sentence; in scripts that have no spaces, eight letters. */
export function readsAsSentence(text: string): boolean {
  if (!THREE_PARTS_OR_NON_LATIN.test(text)) return false;
  const unspacedLetters = text.match(UNSPACED_LETTER)?.length ?? 0;
  if (unspacedLetters >= (/[。！？、，]/.test(text) ? 4 : 8)) return true;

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
