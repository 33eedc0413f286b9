import { GOOD_TO_LACK, statesNone } from '../none-wording.js';
import { openingOf } from '../opening.js';
import { either } from '../patterns.js';

export const LONGEST_EMPTY_ANSWER = 800;
export const LONGEST_PREAMBLE = 300;
const MOST_LINES = 16;

/** Every wording has one of these, and most answers have none. */
const WORTH_A_LOOK = either(
  [
    /(?:\b|_)(?:no|none|non|any|anything|nothing|nobody|nil|zero|empty)(?:\b|_)|\w (?:find|return|locate) (?:a |results|match|relevant)|(?<![\w.,:/-])0(?![\w:/-]|[.,]\d)|\[\]|[^\0-\x7f]/,
    /\b(?:kein|nichts|leer|geen|niets|leeg|ing[ae]|aucun|pas\b|vide\b|ning|nenhum|nessun|s[ie][nm]\b|brak|nie\b|tidak|yok)/,
  ],
  'i',
);
/** `[]`, perhaps with a label for results; or a list of length 0 in TOON. */
const EMPTY_VALUE =
  /^(?:[^:]{0,40}(?:results?|items|rows|matches|records|data|found|output|response|returned|files|\b(?:available|all|your|list of) \w+)(?: (?:for|in|of|from) [^:]{1,60})?: ?)?\[\]$|^\w+\[0\](?:\{[\w,]*\})?:$/i;

const HEADING = /^#+ |^\W{0,3}\*\*[^*]+\*\*:?$|[:：]$|^[-=_*`─]{3,}\w*$|^[-=]{2,} .* [-=]{2,}$/;
/** Under this, "no issues" is not a linter's good news. */
const TRACKER_HEADING = /^#+ (?:issues (?:in|for)|search)\b/i;
const COUNTS_SOME = /(?:found|showing|returned|total|\()\W{0,3}[1-9]\d{0,2}\b/i;
const ABOUT_THE_SEARCH = either(
  [
    /^\W*(?:\w+ )?(?:search\w*|query|pattern|filters?|columns|index|runtime|took|(?:total|showing|results?)(?!\D*[1-9])|page\W+\d|status\W+(?:complete|success|ok))/,
    /^\W*(?:(?:\w+ )?(?:time|range)|period|keywords?|sql|jql|database|table|collection|namespace|directory|folder|path|repository|project|limit|offset|scope|elapsed|duration|suggested \w+)\**:/,
  ],
  'i',
);
/** "Tasks due today: 0 (limit 10).", or "Combined size: 0 B". */
const COUNTS_NONE = /^[^:\d]{1,60}: \**0(?: (?:[kK]?B|bytes))?\**(?:\.?$| \()/;
const ADVICE = either(
  [
    /^\W*(?:try|tips?|hints?|suggest\w+|note|you (?:can|may|might|could)|please|consider|check|make sure|use|to \w+|if you|did you mean)\b/,
    /^\W*(?:(?:this|it) (?:could|may|might|can|usually)|possible|next steps|troubleshooting|verify|ensure|recommendations?)\b/,
    /^\W*(?:[请請建]|提示|可能|попробуйте|versuche|bitte|essayez|veuillez|intent[ae]|prueb[ae]|tente|prova)|ください/,
  ],
  'i',
);
/** A sentence with no figure in it, which is not an item of a list or a labelled value. */
const REMARK = /^[\p{L}(_*](?! )[^:：\d]*[.。!?][)_*]*$/u;

export const linesOf = (text: string): string[] =>
  text
    .split(/\r?\n/)
    .map((line) => line.trim())
    .filter(Boolean);

/** A heading, or a line about the search, which an answer has whether or not it found anything. */
export const isFrame = (line: string): boolean =>
  (HEADING.test(line) && !COUNTS_SOME.test(line)) || ABOUT_THE_SEARCH.test(line) || COUNTS_NONE.test(line);

export const saysNone = (line: string): boolean => EMPTY_VALUE.test(line) || statesNone(line);

/** A short answer that says "none", with only headings or the search before that, and only remarks or advice after. */
export function saysNothingFound(text: string): boolean {
  if (text.length > LONGEST_EMPTY_ANSWER || !WORTH_A_LOOK.test(openingOf(text, LONGEST_PREAMBLE))) return false;
  const lines = linesOf(text);
  if (lines.length > MOST_LINES) return false;
  let hasSaidNone = false;
  let isUnderNone = false;
  const isTracker = lines.length > 1 && TRACKER_HEADING.test(lines[0]!);
  for (const written of lines) {
    const line = isTracker ? written.replace(/\bissues\b/i, 'tickets') : written;
    if (hasSaidNone && ADVICE.test(line)) return true;
    if (GOOD_TO_LACK.test(line)) return false;
    if (saysNone(line)) hasSaidNone = isUnderNone = true;
    else if (HEADING.test(line) && isFrame(line)) isUnderNone = false;
    else if (!isFrame(line) && !(isUnderNone && REMARK.test(line))) return false;
  }
  return hasSaidNone;
}
