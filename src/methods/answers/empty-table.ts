import { linesOf, LONGEST_EMPTY_ANSWER } from './empty-wording.js';
import { inOrder } from './patterns.js';

const COLUMN_NAME = /^"?[A-Za-z_][\w ().-]{0,30}"?$/;
const USUAL_COLUMN = /^"?(?:name|title|status|type|date|email|key|count|namespace|\w*[_ ]?id)"?$/i;
const COLUMN_BREAK = / *[|\t] *|[,;](?! )| {2,}/;
const RULE = /^[-+|=: ]+$/;
const NO_ROWS = /^\(0 rows?\)$/;
/** "Commit history:", and then nothing. */
const BARE_LABEL = inOrder([/^(?!.*(?:success|please|enter|done|ed:))/, /(?:#+ )?\w[\w '"/.-]{2,80}:$/], 'i');
const MAY_BE_A_HEADER = /:\s*$|[|\t]|\w[,;"]+\w|\w {2}/;

/** A table with its columns and no row, or a label with nothing under it. */
export function isOnlyAHeader(text: string): boolean {
  if (text.length > LONGEST_EMPTY_ANSWER || !MAY_BE_A_HEADER.test(text)) return false;
  const lines = linesOf(text);
  const [header = '', ...rest] = lines.filter((line) => !RULE.test(line));
  if (rest.length > 0) return rest.length === 1 && NO_ROWS.test(rest[0]!);
  if (BARE_LABEL.test(header)) return true;
  const columns = header.split(COLUMN_BREAK).filter(Boolean);
  if (columns.length < 2 || !columns.every((column) => COLUMN_NAME.test(column))) return false;
  return lines.length > 1 || (columns.length > 2 && columns.some((column) => USUAL_COLUMN.test(column)));
}
