import { isFrame, linesOf, LONGEST_EMPTY_ANSWER, LONGEST_PREAMBLE, saysNone, saysNothingFound } from './text.js';
import { GOOD_TO_LACK } from '../none-wording.js';
import { openingOf } from '../opening.js';
import { inOrder } from '../patterns.js';

const COLUMN_NAME = /^["*]*[\p{L}_#][\p{L}\w ()*%/.-]{0,30}["*]*$/u;
const USUAL_COLUMN = /^"?(?:name|title|status|type|date|email|key|count|namespace|\w*[_ ]?id|[a-z]+(?:_[a-z]+)+)"?$/i;
const COLUMN_BREAK = / *[|│┃\t] *|[,;](?! )| {2,}/;
const RULE = /^[-+|=: \u2500-\u257f]+$/;
/** "Commit history:", and then nothing. */
const BARE_LABEL = inOrder([/^(?!.*(?:success|please|enter|done|error|ed:))/, /(?:#+ )?\w[\w '"/.()-]{2,80}:$/], 'i');
/** With nothing under it, this says "no changes". */
const LABELS_A_DIFF = /^\W*(?:\w+ )?(?:diff|differences|changes)\b/i;
const RESULTS_HEADING = /^(?:#+ |\*\*)(?:search |query )?results\b[^\n1-9]*$/i;
/** How Polars heads a frame that has no rows. */
const NO_ROWS_SHAPE = /^shape: \(0, ?\d*\)\r?\n/;
const MAY_BE_A_HEADER = /:\s*$|[|│┃\t]|\w[,;"]+\w|\w {2}|^[#*].*results/i;

function columnsOf(line: string): string[] {
  const columns = line.split(COLUMN_BREAK).filter(Boolean);
  return columns.every((column) => COLUMN_NAME.test(column)) ? columns : [];
}

const isBareLabel = (line: string): boolean =>
  BARE_LABEL.test(line) && !GOOD_TO_LACK.test(line) && !LABELS_A_DIFF.test(line);

/** A table with its columns and no row, or a label with nothing under it. */
export function isOnlyAHeader(text: string): boolean {
  if (NO_ROWS_SHAPE.test(text)) return true;
  if (text.length > LONGEST_EMPTY_ANSWER || !MAY_BE_A_HEADER.test(openingOf(text, LONGEST_PREAMBLE))) return false;
  const lines = linesOf(text);
  const written = lines.filter((line) => !RULE.test(line));
  if (written.length === 1 && (isBareLabel(written[0]!) || RESULTS_HEADING.test(written[0]!))) return true;
  const start = written.findIndex((line) => columnsOf(line).length > 1 || !(isFrame(line) || saysNone(line)));
  const [header = '', ...below] = start < 0 ? [] : written.slice(start);
  const columns = columnsOf(header);
  const isRuled = RULE.test(lines[lines.indexOf(header) + 1] ?? '');
  if (below.length > 0) return columns.length > (isRuled ? 0 : 1) && saysNothingFound(below.join('\n'));
  if (isRuled) return columns.length > 1 || (columns.length === 1 && header.startsWith('|'));
  const usual = columns.filter((column) => USUAL_COLUMN.test(column)).length;
  const isInCapitals = header === header.toUpperCase() && /\t| {2}/.test(header);
  return usual > 1 || (columns.length > 2 && (usual > 0 || isInCapitals));
}
