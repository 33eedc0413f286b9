import type { Classify, FieldKind } from './field-kinds.js';
import { hidesValue } from './field-verdict.js';
import { MARKER, type Finding } from '../markers.js';
import { kindOfLabel, type Fields } from './siblings.js';

const HEADING = /^\p{L}[\p{L} _#./()-]{0,40}\d?$/u;
/** No more of a row is kept, so a second pass sees the same headings. */
const HEADINGS_READ = 20;
const DELIMITER = /[,;\t|]/;

/** The column names for a member that holds a table's rows as lists. */
export function columnsFor(holder: Fields, key: string): readonly unknown[] | undefined {
  if (key !== 'rows' && key !== 'data' && key !== 'values') return undefined;
  return [holder.columns, holder.fields, holder.headers].find(Array.isArray);
}

/** The first row of a list of lists, if it reads as column names, as in a spreadsheet. */
export function headerRowOf(rows: readonly unknown[]): readonly unknown[] | undefined {
  if (!Array.isArray(rows[0])) return undefined;
  const cells: unknown[] = rows[0].slice(0, HEADINGS_READ);
  return cells.every((cell) => cell === '' || (typeof cell === 'string' && HEADING.test(cell))) ? cells : undefined;
}

export function kindOfColumn(column: unknown, classify: Classify): FieldKind {
  return kindOfLabel(typeof column === 'object' ? (column as Fields | null)?.name : column, classify);
}

/** All the rows of CSV or a Markdown table with a sensitive column: quoting makes single cells unsafe to pick out. */
export function findTableRows(text: string, classify: Classify): Finding[] {
  const start = text.indexOf('\n') + 1;
  if (start === 0 || !DELIMITER.test(text.slice(start))) return [];
  const cells = text.slice(0, start).split(DELIMITER);
  const headings = cells.map((cell) => cell.replaceAll('"', '').trim()).filter((cell) => cell !== '');
  const isHeader = headings.length > 1 && headings.every((heading) => /^\p{L}[^:=]*$/u.test(heading));
  const isPrivate = isHeader && headings.some((heading) => hidesValue(kindOfLabel(heading, classify)));
  return isPrivate ? [{ start, end: text.length, marker: MARKER.redacted }] : [];
}
