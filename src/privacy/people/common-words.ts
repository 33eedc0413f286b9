import { lazy } from '../lazy.js';
import { CASELESS, LETTER, LOWER, UPPER } from './letters.js';
import { EVERYDAY_WORDS, OTHER_LANGUAGES_WORDS, SOFTWARE_WORDS } from './word-lists.js';

const WORDS = lazy(() => new Set(`${EVERYDAY_WORDS} ${SOFTWARE_WORDS} ${OTHER_LANGUAGES_WORDS}`.split(/\s+/)));

/** No `-er` or `-son`, which would make Carter and Mason common, and no `-es` that would make James so. */
const INFLECTION = /(?:ie[sd]|(?<=[sxzho])es|s|ed|ing|(?<=.{4})(?:ly|est))$/;
const PREFIX = /^(?:un|re|pre|sub|non|auto|multi|over|under)(?=.{4})/;
/** Endings that no name of this length has. */
const ABSTRACT_WORD =
  /.{3}(?:[st]ions?|ness|[ai]ble|ology|ware|ship|ized|ated|ical|keit)$|.{4}ments?$|.{6}(?:ity|ung)$/;

const VOWEL = /[aeiouy\u00c0-\uffff]/i;
const NOISE = /[b-df-hj-np-tv-xz]{6}|^[a-f]{6,}$|(.)\1\1|.{25}/i;

export const LETTERS: RegExp = new RegExp(`[${LETTER}]+`, 'g');
const PIECE = new RegExp(`[${UPPER}]?[${LOWER}]+|[${UPPER}]+(?![${LOWER}])|[${CASELESS}]+`, 'g');

/** Letters that `PIECE` does not know. */
const UNKNOWN_SCRIPT = /[\u13a0-\u1dff\uf900-\ufdff\ufe70-\uffdc\ud840-\ud8bf\u1f00-\u1fff]/;

function isListed(word: string): boolean {
  const words = WORDS();
  if (words.has(word)) return true;
  const stem = word.replace(INFLECTION, '');
  if (stem === word || stem.length < 3) return false;
  const undoubled = stem.at(-1) === stem.at(-2) ? stem.slice(0, -1) : stem;
  return words.has(stem) || words.has(undoubled) || words.has(word.startsWith(`${stem}ie`) ? `${stem}y` : `${stem}e`);
}

export function isCommonWord(word: string): boolean {
  const lower = word.toLowerCase();
  return isListed(lower) || ABSTRACT_WORD.test(lower) || (PREFIX.test(lower) && isListed(lower.replace(PREFIX, '')));
}

/** A word that can be spoken and is not common, so it may be a name. */
export function isRareWord(word: string): boolean {
  return word.length >= 3 && !isCommonWord(word) && VOWEL.test(word) && !NOISE.test(word);
}

/** The words of a text in any case style. */
export function piecesOf(text: string): string[] {
  return text.match(PIECE) ?? [];
}

/** One or two Latin letters are an abbreviation or a word such as `in`, unless written as a name is. */
export function hasOnlyCommonWords(text: string): boolean {
  const isSlight = (piece: string): boolean =>
    /^(?:[a-z]{1,2}|[A-Z]{1,3}|I[nst]|O[nfk]|[TDNG]o|Up|My|A[st]|By)$/.test(piece);
  return !UNKNOWN_SCRIPT.test(text) && piecesOf(text).every((piece) => isSlight(piece) || isCommonWord(piece));
}
