import type { Classify, FieldKind } from './field-kinds.js';
import { hidesValue } from './field-verdict.js';
import { MARKER, type Finding } from '../markers.js';
import { kindOfLabel, type Fields } from './siblings.js';

const HEADING = /^\p{L}[\p{L} _#./()-]{0,40}\d?$/u;
/** No more of a row is kept, so a second pass sees the same headings. */
const HEADINGS_READ = 20;
export const CELL_ADDRESS = /^([A-Z]{1,3})(\d{1,7})$/;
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

/** The place of a cell that says where it stands, as `{row: 2, column: 1}` or `{address: 'A2'}` does. */
function placeOf(cell: unknown): readonly [row: number, column: number] | undefined {
  if (typeof cell !== 'object' || cell === null || !('value' in cell)) return undefined;
  const { row, column, col, address, cell: reference } = cell as Fields;
  const across = column ?? col;
  if (typeof row === 'number' && typeof across === 'number') return [row, across];
  const name = address ?? reference;
  const [, letters, digits] = (typeof name === 'string' && CELL_ADDRESS.exec(name)) || [];
  return letters ? [Number(digits), Number.parseInt(letters, 36)] : undefined;
}

/** For a flat list of cells: those of its first row. */
export function headerCellsOf(cells: readonly unknown[]): readonly unknown[] | undefined {
  const firstRow = placeOf(cells[0])?.[0];
  return firstRow === undefined
    ? undefined
    : cells.slice(0, HEADINGS_READ).filter((cell) => placeOf(cell)?.[0] === firstRow);
}

/** What the heading above a cell says of its value, if anything. */
export function kindOfCell(cell: Fields, headerCells: readonly unknown[], classify: Classify): FieldKind | undefined {
  const column = placeOf(cell)?.[1];
  const heading = headerCells.find((above) => column !== undefined && placeOf(above)?.[1] === column);
  const kind = heading === cell ? 'neutral' : kindOfLabel((heading as Fields | undefined)?.value, classify);
  return hidesValue(kind) ? kind : undefined;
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
