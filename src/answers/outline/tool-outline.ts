import type { Redaction } from '../../privacy/redaction.js';
import { joinSafe, ownText, type Safe } from '../../privacy/safe.js';
import { ANY_MARKER } from '../../privacy/markers.js';
import { vouchListed } from '../../privacy/vouch.js';
import { GAP } from '../quotations.js';
import { WORD_OF_A_NAME, type OwnWords } from './own-words.js';
import { SPELLINGS } from './vocabulary.js';

const LONGEST_NAME = 128;
const MOST_WORDS = 12;
const SEPARATORS: ReadonlySet<string> = new Set(['_', '__', '-', '.', '/', ':', ' ']);
/** A word with no other letter against it, a run of separators, or anything else. */
const PIECE = new RegExp(`[A-Za-z]*[^\\0-\\x7f][^_\\-./: ]*|${WORD_OF_A_NAME.source}|[_\\-./: ]+|[^]`, 'g');

/** The name of a tool that does not exist, with each run of words that are neither listed nor the server's own as `…`. */
export function toolOutlineOf(name: string, ownWords: OwnWords, rules: Redaction): Safe | undefined {
  if (name.length > LONGEST_NAME) return undefined;
  const parts: Safe[] = [];
  let words = 0;
  for (const [piece] of rules.mask(name).replace(ANY_MARKER, '?').matchAll(PIECE)) {
    const word = words < MOST_WORDS ? (vouchListed(piece, SPELLINGS()) ?? ownWords.vouch(piece)) : undefined;
    const kept = word ?? vouchListed(piece, SEPARATORS);
    if (word) words += 1;
    if (!kept && parts.at(-2) === GAP && SEPARATORS.has(parts.at(-1)!)) parts.pop();
    if (kept || parts.at(-1) !== GAP) parts.push(kept ?? ownText(GAP));
  }
  return words > 0 ? joinSafe(parts, '') : undefined;
}
