import { keyOf } from '../input/fingerprint.js';
import { first, groupByNumber, numbersOf, where, type Rows } from '../store/rows.js';
import { startAround } from './session.js';
import type { Traffic } from './traffic.js';

const MOST_CALLS = 30;

/** The calls around one call, in its session, or else in its trace or among those of its caller. */
export interface Surroundings {
  readonly kind: 'session' | 'trace' | 'caller';
  readonly id: string;
  readonly all: Rows;
  /** Those that are shown, and how many come before them. */
  readonly near: Rows;
  readonly earlier: number;
}

/** The rows of those span ids that are within the bounds, found in one pass. */
export function rowsOfSpans(traffic: Traffic, spanIds: readonly string[]): Map<string, number> {
  const { table } = traffic;
  const keys = new Set(spanIds.map(keyOf));
  const rows = where(traffic.selected('call', {}), (row) => keys.has(table.keys.spanId.at(row)));
  return new Map(Array.from(rows, (row) => [table.ids(row).spanId, row]));
}

export function surroundingsOfSpan(traffic: Traffic, spanId: string): Surroundings | undefined {
  const row = rowsOfSpans(traffic, [spanId]).get(spanId);
  return row === undefined ? undefined : surroundingsOf(traffic, [row])(row);
}

/** Gives the surroundings of any of `rows`, whatever the filter, or undefined for a call that stands alone. */
export function surroundingsOf(traffic: Traffic, rows: readonly number[]): (row: number) => Surroundings | undefined {
  const { table } = traffic;
  const groupOf = (row: number): number => table.visit(row) || table.scope.at(row);
  const wanted = new Set(rows.map(groupOf));
  const inGroups = where(traffic.selected('call', {}), (row) => wanted.has(groupOf(row)));
  const groups = [...groupByNumber(inGroups, numbersOf(inGroups, groupOf), table.groups.size)];
  const byGroup = new Map<number, Rows>(groups.map((own) => [groupOf(first(own)), own]));

  return (row) => {
    const all = byGroup.get(groupOf(row));
    if (!all) return undefined;
    const earlier = startAround(all.indexOf(row), MOST_CALLS, all.length);
    return { ...nameOf(traffic, row), all, near: all.subarray(earlier, earlier + MOST_CALLS), earlier };
  };
}

function nameOf({ table }: Traffic, row: number): Pick<Surroundings, 'kind' | 'id'> {
  const { conversationId, sessionId, traceId } = table.ids(row);
  const [session, caller] = [conversationId ?? sessionId, table.caller.at(row)];
  if (session !== undefined) return { kind: 'session', id: session };
  if (caller === undefined || table.localTrace.at(row) !== 0) return { kind: 'trace', id: traceId };
  return { kind: 'caller', id: caller };
}
