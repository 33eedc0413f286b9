import { printable } from '../format.js';
import type { Column } from './tables.js';

/** A longer cell is printed whole, but does not widen its column for every other row. */
const WIDEST_COLUMN = 64;

export function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ['', title, ...lines.map((line) => `  ${line}`)] : [];
}

/** The header, and then the rows. `widths` grow to fit, so that rows printed later can line up with these. */
export function aligned<Row>(columns: readonly Column<Row>[], rows: readonly Row[], widths: number[] = []): string[] {
  const padded = columns.map(({ title, text, value }, index) => {
    const cells = [title, ...rows.map((row) => printable(text(row)))];
    const width = cells.reduce(
      (widest, cell) => Math.max(widest, Math.min(cell.length, WIDEST_COLUMN)),
      widths[index] ?? 0,
    );
    widths[index] = width;
    return cells.map((cell) => (value ? cell.padStart(width) : cell.padEnd(width)));
  });
  return Array.from({ length: rows.length + 1 }, (_, line) =>
    padded
      .map((cells) => cells[line])
      .join('  ')
      .trimEnd(),
  );
}
