import { linesOf, type Line } from '../success/line.js';
import { isFrame, isGoodNews, LONGEST_EMPTY_ANSWER, sayNothingFound, saysNone } from './text.js';

const COLUMN_NAME = /^["*]*[A-Za-z_#À-\ud7af][\w ()*%/.À-\ud7af-]{0,30}["*]*$/;
const USUAL_COLUMN = /^"?(?:name|title|status|type|date|email|key|count|namespace|\w*[_ ]?id|[a-z]+(?:_[a-z]+)+)"?$/i;
const COLUMN_BREAK = / *[|│┃\t] *|[,;](?! )| {2,}/;
const RULE = /^[-+|=: \u2500-\u257f]+$/;
/** "Commit history:", and then nothing. */
const BARE_LABEL = /^(?:#+ )?\w[\w '"/.()-]{2,80}:$/;
/** With nothing under it, this asks for input, tells of a deed, or says "no changes". */
const NOT_A_LIST = /success|please|enter|done|error|ed:|^\W*(?:\w+ )?(?:diff|differences|changes|std(?:out|err))\b/i;
const RESULTS_HEADING = /^(?:#+ |\*\*)(?:search |query )?results\b[^\n1-9]*$/i;
/** How Polars heads a frame that has no rows. */
const NO_ROWS_SHAPE = /^shape: \(0, ?\d*\)\r?\n/;
const MAY_BE_A_HEADER = /:\s{0,8}$|[|│┃\t]|\w[,;"]{1,3}\w|\w {2}|^[#*].*results/i;

function columnsOf({ text }: Line): string[] {
  const columns = text.split(COLUMN_BREAK).filter(Boolean);
  return columns.every((column) => COLUMN_NAME.test(column)) ? columns : [];
}

function isBareLabel(line: Line): boolean {
  const { text } = line;
  return RESULTS_HEADING.test(text) || (BARE_LABEL.test(text) && !NOT_A_LIST.test(text) && !isGoodNews(line.words));
}

/** A table with its columns and no row, or a label with nothing under it. */
export function isOnlyAHeader(text: string): boolean {
  if (NO_ROWS_SHAPE.test(text)) return true;
  if (text.length > LONGEST_EMPTY_ANSWER || !MAY_BE_A_HEADER.test(text)) return false;
  const lines = linesOf(text);
  const written = lines.filter((line) => !RULE.test(line.text));
  if (written.length === 1 && isBareLabel(written[0]!)) return true;
  const last = written.findLastIndex((line) => columnsOf(line).length > 0 && COLUMN_BREAK.test(line.text));
  const header = written[last];
  if (header === undefined || !written.slice(0, last).every((line) => isFrame(line) || saysNone(line))) return false;
  const columns = columnsOf(header);
  const isRuled = RULE.test(lines[lines.indexOf(header) + 1]?.text ?? '');
  if (last < written.length - 1) return (isRuled || columns.length > 1) && sayNothingFound(written.slice(last + 1));
  if (isRuled) return true;
  const usual = columns.filter((column) => USUAL_COLUMN.test(column)).length;
  const isInCapitals = header.text === header.text.toUpperCase() && /\t| {2}/.test(header.text);
  return usual > 1 || (columns.length > 2 && (usual > 0 || isInCapitals));
}
