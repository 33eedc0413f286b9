import { lazy } from '../../privacy/lazy.js';
import { namesPlainReason, tellsReason } from '../reason.js';
import { CROSS, linesOf, mayTell, type Line } from '../success/line.js';
import { BOOKS } from '../wording/books.js';

const LONGEST_PLAIN_FAILURE = 500;
const MOST_LINES = 3;

const MARKS_OF_AN_ERROR = [
  /\W{0,4}[\w.]{1,100}(?:Error|Exception)\W{0,2}(?:: |\(['"\d])/,
  /\w{1,8}ConnectionPool\(/,
  /(?:.{1,300}:\n)?<error>/,
  /E(?!RROR)[A-Z]{3,12}: [a-z]+ |connect E[A-Z]{4}|\[Errno \d/,
  /ORA-\d{5}: |HTTP [45]\d\d(?::|$)/,
  // Only if its words give a reason.
  /\[?(?<code>[A-Z]+(?:_[A-Z]+)+)(?=$|[:\]] \D)/,
];
const markedError = lazy(() => new RegExp(`^(?:${MARKS_OF_AN_ERROR.map(({ source }) => source).join('|')})`));
const TICK = /[✅✓✔]/;
/** "Failed to Launch" is a film. */
const TITLE = /^\W*(?:Failed to|Unable to|Cannot) [A-Z][a-z]/;
/** A document links to others in mid-sentence, and a passage of one may announce what it does not hold. */
const PROSE = /^[^.]*\]\(http|\bfollowing\b.*:$/;
/** A log or a compiler's output that happens to start with an error is the tool's answer. */
const LOG_LINE = /^\W?(?:INFO|WARN(?:ING)?|DEBUG|ERROR|\d{4}-\d\d-\d\d)\b/;

/** An error that a runtime, a system or a service has put its own mark on. */
export function isMarkedError(text: string): boolean {
  const found = markedError().exec(text);
  const code = found?.groups!.code;
  return found !== null && (code === undefined || tellsReason(code));
}

/** Whether a line calls itself an `error`, or states a `failure` that could also be a fact in a longer answer. */
export function troubleIn(line: Line): 'error' | 'failure' | undefined {
  const { sense, words } = line.statement;
  if (sense === undefined || sense === 'none' || TITLE.test(line.text)) return undefined;
  const exception = BOOKS.exceptions().find(words);
  if (sense === 'error') return exception === 'no_error' ? undefined : sense;
  return sense === 'lack' || exception === undefined ? 'failure' : undefined;
}

/** A cross, an apology, or a second sentence that says what to do: with one of these, a reason makes a failure. */
function isRegretted({ text, statement: { words } }: Line): boolean {
  if (words.length === 0) return false;
  const sign = BOOKS.trouble().match(words);
  if ((!sign && !CROSS.test(text)) || TICK.test(text) || BOOKS.findings().find(words)) return false;
  return namesPlainReason(sign?.verdict === 'remedy' ? words.slice(0, -sign.rest.length) : words);
}

/** `lines` are those of the text's start, and `length` is that of the whole. */
export function reportFailure(lines: readonly Line[], length: number): boolean {
  const [first, second] = lines;
  if (first === undefined) return false;
  const trouble = troubleIn(first);
  if (trouble === 'error') return !lines.slice(1).some(({ text }) => LOG_LINE.test(text));
  if (trouble === undefined && !isRegretted(first)) return false;
  if (second === undefined) return length <= LONGEST_PLAIN_FAILURE && !PROSE.test(first.text);
  if (length <= LONGEST_PLAIN_FAILURE && lines.length <= MOST_LINES) return true;
  // A long answer is a failure if it goes on with the error, or with advice, and not with data.
  const nextSentence = first.words.slice(first.words.indexOf('.') + 1);
  if ([nextSentence, second.words].some((words) => BOOKS.advice().find(words))) return true;
  return lines.slice(1, MOST_LINES).some((line) => troubleIn(line) === 'error');
}

export function textReportsFailure(text: string): boolean {
  const head = text.slice(0, LONGEST_PLAIN_FAILURE);
  return isMarkedError(head) || (mayTell(head) && reportFailure(linesOf(head), text.length));
}
