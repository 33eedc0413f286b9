import type { Range } from '../markers.js';
import { hasOnlyCommonWords } from '../people/common-words.js';

export const OPAQUE_LENGTH = 40;
const SHORTEST_RANDOM = 8;

const UUID_OR_TRACEPARENT = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|\b00-[\da-f]{32}-[\da-f]{16}-0\d/gi;
const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const UNSPEAKABLE = /[^aeiouy\d]{6}|q[^ul]|[a-z\d]{21}/i;
const WITH_SIGN = /^(?=.*[a-z])(?=.*[A-Z\d])(?=.*[!#$%&*@^])[^\s/:{.]+$/;
const PADDED_BASE64 = /^[\w+/]{10,}==?$/;
const OF_BOTH_CASES = /^(?=.*[a-z])(?=.*[A-Z])[\w+/-]+$/;
const PATH_WORD = /^[a-z]{4,20}(?:[-_][a-z]+)*$/;

/** Random text changes between upper case, lower case and digits about every second character; words do not. */
function meanPieceLength(text: string): number {
  return text.length / (text.match(PIECE)?.length ?? 1);
}

/** Whether one stretch without separators is made of words and numbers, as `listOpenOrders2` is. */
export function isWordLike(stretch: string): boolean {
  if (stretch.length <= 5) return true;
  const pieces = stretch.match(PIECE) ?? [];
  return stretch.length / pieces.length >= 3 && !pieces.some((piece) => UNSPEAKABLE.test(piece));
}

/** Letters and digits in turn, as in `a8f3`; a rare word with digits; or letters that make no words. */
function isNoise(stretch: string): boolean {
  if (/\d[a-z]+\d|[a-z]\d+[a-z]/i.test(stretch) && !/^\d+T\d+Z?$/.test(stretch)) return true;
  if (stretch.length < SHORTEST_RANDOM || hasOnlyCommonWords(stretch)) return false;
  return !isWordLike(stretch) || /\d|[a-z][A-Z]/.test(stretch) || stretch.length >= 16;
}

/** A far lower bar than `isOpaque`, for where credentials are expected. A URL's own are left to the rule for them. */
export function looksRandom(value: string): boolean {
  if (value.length < SHORTEST_RANDOM) return false;
  const text = value.slice(0, 256).replace(/:\/\/[^\s/]*@/, '://');
  if (WITH_SIGN.test(text) || PADDED_BASE64.test(text)) return true;
  if (OF_BOTH_CASES.test(text) && meanPieceLength(text) < 2.5) return true;
  return (text.match(/[a-z\d]{3,}/gi) ?? []).filter(isNoise).join('').length >= SHORTEST_RANDOM;
}

export function isOpaque(text: string): boolean {
  if (text.length < OPAQUE_LENGTH) return false;
  const rest = text.replace(UUID_OR_TRACEPARENT, 'identifier');
  const noise = rest.split(/[/+_=-]/).filter((stretch) => !isWordLike(stretch));
  return meanPieceLength(rest) < 3 || noise.join('').length >= 20;
}

/** The opaque parts of a run of key characters. In a path, the words stay and what lies between them is judged. */
export function opaqueIn(run: RegExpExecArray): Range[] {
  const words = [...run[0].matchAll(/[^/]+/g)].filter(([segment]) => PATH_WORD.test(segment) && isWordLike(segment));
  const isPath = words.length > 1 || run[0].startsWith('/') || run.input[run.index - 1] === '.';
  const found: Range[] = [];
  let start = 0;
  const judgeUpTo = (end: number): void => {
    const between = run[0].slice(start, end);
    const isCommit = /(?:commits?|blob|tree)\/$/.test(run[0].slice(0, start)) && /^[\da-f]{40}(?:\/|$)/.test(between);
    if (isOpaque(isCommit ? between.slice(40) : between)) found.push([run.index + start, run.index + end]);
  };
  for (const word of isPath ? words : []) {
    judgeUpTo(Math.max(start, word.index - 1));
    start = word.index + word[0].length + 1;
  }
  judgeUpTo(run[0].length);
  return found;
}
