import { itemsOf } from '../../methods/fields.js';
import { parseJson } from '../input/json.js';
import { compareText, firstIndex } from '../statistics.js';
import type { Rows } from '../store/rows.js';
import type { Table } from '../store/table.js';

/** A call's place in time. Calls that arrive between two pages shift nothing. */
export interface Position {
  readonly startMs: number;
  readonly spanId: string;
  readonly traceId: string;
}

export function cursorAt(table: Table, row: number): string {
  const { spanId, traceId } = table.ids(row);
  return Buffer.from(JSON.stringify([table.startMs.at(row), spanId, traceId])).toString('base64url');
}

export function positionIn(cursor: string): Position | undefined {
  const [startMs, spanId, traceId] = itemsOf(parseJson(Buffer.from(cursor, 'base64url').toString()));
  const isValid = typeof startMs === 'number' && typeof spanId === 'string' && typeof traceId === 'string';
  return isValid ? { startMs, spanId, traceId } : undefined;
}

/** How many of the rows come before the position. */
export function indexOf(table: Table, rows: Rows, position: Position): number {
  return firstIndex(rows.length, (index) => {
    const row = rows[index] as number;
    const { spanId, traceId } = table.ids(row);
    const byIds = compareText(position.spanId, spanId) || compareText(position.traceId, traceId);
    return (table.startMs.at(row) - position.startMs || byIds) >= 0;
  });
}

/** A page that goes back in time from the end, or from a cursor. */
export function newestPage(
  table: Table,
  rows: Rows,
  size: number,
  after?: Position,
): { rows: number[]; next_cursor: string | null } {
  const end = after ? indexOf(table, rows, after) : rows.length;
  const start = Math.max(0, end - size);
  return {
    rows: [...rows.subarray(start, end)].reverse(),
    next_cursor: start > 0 ? cursorAt(table, rows[start] as number) : null,
  };
}
