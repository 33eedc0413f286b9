import { linesOf, mayTell, type Line } from '../success/line.js';
import { BOOKS } from '../wording/books.js';

export const LONGEST_EMPTY_ANSWER = 800;
const MOST_LINES = 16;

/** `[]`, perhaps after a label; or a list of length 0 in TOON. */
const EMPTY_VALUE = /^(?:(?<label>[^:]{1,100}): ?)?\[\]$|^\w+\[0\](?:\{[\w,]*\})?:$/;
const LABELS_RESULTS = /(?:results?|items|rows|matches|records|data|found|output|response|files)\b/i;
const HEADING = /^#+ |^\W{0,3}\*\*[^*]+\*\*:?$|[:：]$|^[-=_*`─]{3,}\w*$|^[-=]{2,} .* [-=]{2,}$/;
/** Under this, "no issues" is not a linter's good news. */
const TRACKER_HEADING = /^#+ (?:issues (?:in|for)|search)\b/i;
const COUNTS_SOME = /(?:found|showing|returned|total|\()\W{0,3}[1-9]\d{0,2}\b/i;
/** A sentence with no figure in it, which is not an item of a list or a labelled value. */
const REMARK = /^(?![-*+•] )[^:：\d]*[.。!?][)_*]*$/;

export const isGoodNews = (words: readonly string[]): boolean => BOOKS.news().find(words) === 'good_news';

/** A heading, or a line about the search, which an answer has whether or not it found anything. */
export function isFrame(line: Line): boolean {
  return HEADING.test(line.text) ? !COUNTS_SOME.test(line.text) : line.isAboutTheSearch;
}

export function saysNone(line: Line): boolean {
  const value = EMPTY_VALUE.exec(line.text);
  if (value) return LABELS_RESULTS.test(value.groups?.label ?? 'results');
  const { sense, words } = line.statement;
  return sense === 'none' && !isGoodNews(words);
}

/** Lines that say "none", with only headings or the search before that, and only remarks or advice after. */
export function sayNothingFound(lines: readonly Line[]): boolean {
  if (lines.length > MOST_LINES) return false;
  const isTracker = lines.length > 1 && TRACKER_HEADING.test(lines[0]!.text);
  let hasSaidNone = false;
  let isUnderNone = false;
  for (const line of lines) {
    if (hasSaidNone && BOOKS.advice().find(line.words)) return true;
    const isHeading = HEADING.test(line.text);
    if (saysNone(line) || (isTracker && line.statement.sense === 'none')) hasSaidNone = isUnderNone = true;
    else if (!isFrame(line) && !(isUnderNone && REMARK.test(line.text))) return false;
    else if (isHeading && isGoodNews(line.words)) return false;
    else if (isHeading) isUnderNone = false;
  }
  return hasSaidNone;
}

export function saysNothingFound(text: string): boolean {
  return text.length <= LONGEST_EMPTY_ANSWER && mayTell(text) && sayNothingFound(linesOf(text));
}
