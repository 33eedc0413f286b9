import { printable } from '../format.js';
import type { Column } from './tables.js';

/** A longer cell is printed whole, but does not widen its column for every other row. */
const WIDEST_COLUMN = 64;

export function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ['', title, ...lines.map((line) => `  ${line}`)] : [];
}

export function aligned<Row>(columns: readonly Column<Row>[], rows: readonly Row[]): string[] {
  const padded = columns.map(({ title, text, value }) => {
    const cells = [title, ...rows.map((row) => printable(text(row)))];
    const width = cells.reduce((widest, cell) => Math.max(widest, Math.min(cell.length, WIDEST_COLUMN)), 0);
    return cells.map((cell) => (value ? cell.padStart(width) : cell.padEnd(width)));
  });
  return Array.from({ length: rows.length + 1 }, (_, line) =>
    padded
      .map((cells) => cells[line])
      .join('  ')
      .trimEnd(),
  );
}
