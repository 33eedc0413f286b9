import { UserError } from '../../user-error.js';
import { conditionsIn } from '../filter.js';
import { where } from '../store/rows.js';
import { hasId, meeting } from '../store/selection.js';
import { callDetails, listedCall, type CallDetail, type ListedCall } from './call-json.js';
import { newestPage, type Position } from './cursor.js';
import type { Traffic } from './traffic.js';

const MOST_OTHER_MATCHES = 50;

export interface CallPage {
  readonly calls: readonly ListedCall[];
  readonly next_cursor: string | null;
}

export interface ShownCall extends CallDetail {
  /** The span ids of the next newest calls that the id also names. */
  readonly other_matches: readonly string[];
}

export interface Arrivals {
  readonly calls: readonly ListedCall[];
  /** To pass as `after` next time. */
  readonly arrived: number;
  /** How many earlier ones the limit left out. */
  readonly skipped: number;
}

/** The newest first. */
export function listCalls({ table, calls }: Traffic, size: number, after?: Position): CallPage {
  const { rows, next_cursor } = newestPage(table, calls, size, after);
  return { calls: rows.map((row) => listedCall(table.call(row))), next_cursor };
}

/** The calls that came into the store after the first `seen`, or else its newest. The oldest first. */
export function arrivalsOf(traffic: Traffic, size: number, seen?: number): Arrivals {
  const { store, table, bounds, filter } = traffic;
  const { rows: arrivals, arrived } = store.arrivalsAfter(seen ?? Infinity);
  const isInPeriod = (row: number): boolean =>
    [bounds, filter].every(({ sinceMs = -Infinity, untilMs = Infinity }) => {
      return table.startMs.at(row) >= sinceMs && table.startMs.at(row) < untilMs;
    });
  const rows =
    seen === undefined ? traffic.calls : meeting(table, meeting(table, where(arrivals, isInPeriod), bounds), filter);
  const kept = [...new Set(rows.subarray(Math.max(0, rows.length - size)))];
  if (seen !== undefined) kept.sort((a, b) => table.endMs.at(a) - table.endMs.at(b));
  return { calls: kept.map((row) => listedCall(table.call(row))), arrived, skipped: Math.max(0, rows.length - size) };
}

export function findCall(traffic: Traffic, id: string): ShownCall {
  const { table, calls } = traffic;
  const named = where(calls, hasId(table, ['spanId', 'traceId', 'requestId', 'jsonRpcId'], id));
  const [row, ...others] = newestPage(table, named, 1 + MOST_OTHER_MATCHES).rows;
  if (row === undefined) throw notFound(`the span, trace or request id ${id}`, traffic);
  const [detail] = callDetails(traffic, [row]) as [CallDetail];
  return {
    ...detail,
    other_matches: others.map((other) => table.ids(other).spanId),
  };
}

export class NotFound extends UserError {}

export function notFound(sought: string, { store, bounds, filter }: Traffic): NotFound {
  const { damaged_lines, first_damage, source_warnings } = store.tally;
  const among = conditionsIn(bounds) + conditionsIn(filter) > 0 ? ' among those that the filter allows' : '';
  const damage = damaged_lines > 0 ? [`It may be in a damaged line, such as ${first_damage}.`] : [];
  return new NotFound([`No call found with ${sought}${among}.`, ...damage, ...source_warnings].join(' '));
}
