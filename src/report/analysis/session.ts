import type { Retry } from '../../methods/retries.js';
import { durationMs } from '../call.js';
import { FAILED, RETRY } from '../store/marks.js';
import { countMarked, first, last, where, type Rows } from '../store/rows.js';
import { hasId, inSessions, select } from '../store/selection.js';
import type { Table } from '../store/table.js';
import { retryAt } from '../store/verdicts.js';
import { callDetails, type CallDetail } from './call-json.js';
import { cursorAt, indexOf, type Position } from './cursor.js';
import { notFound } from './lookup.js';
import type { Traffic } from './traffic.js';

/** What only its place in the session says of a call. */
export interface Step {
  /** Judged afresh, as the report does. */
  readonly retry: Retry | null;
  /** How long no call had been running. */
  readonly pause_ms: number;
}

export interface Session {
  /** The oldest first. */
  readonly calls: readonly CallDetail[];
  /** One for each of `calls`. */
  readonly steps: readonly Step[];
  /** Of all its selected calls, and not only this page. `earlier` is how many come before the page. */
  readonly session: {
    readonly id: string;
    readonly calls: number;
    readonly failed: number;
    readonly retries: number;
    readonly from: string;
    readonly to: string;
    readonly earlier: number;
  };
  readonly next_cursor: string | null;
}

export interface Part {
  readonly size?: number;
  readonly from?: Position;
  /** The span id of a call to have in the middle. */
  readonly around?: string;
}

export function findSession(traffic: Traffic, id: string, { size = Infinity, from, around }: Part): Session {
  const { table } = traffic;
  const visible = traffic.selected('call', {});
  const inSession = inSessions(table, visible, [id]);
  const all = inSession.length > 0 ? inSession : where(visible, hasId(table, ['traceId'], id));
  const rows = select(table, all, traffic.filter);
  if (rows.length === 0) throw notFound(`the session or trace id ${id}`, traffic);

  const middle = around === undefined ? 0 : rows.findIndex(hasId(table, ['spanId'], around));
  if (middle < 0) throw notFound(`the span id ${around} in the session ${id}`, traffic);
  const start = from ? indexOf(table, rows, from) : startAround(middle, size, rows.length);
  const page = rows.subarray(start, start + size);
  const next = rows[start + size];
  return {
    calls: callDetails(traffic, [...page]),
    steps: stepsOf(table, all, page),
    session: {
      id,
      calls: rows.length,
      failed: countMarked(table, rows, FAILED),
      retries: countMarked(table, rows, RETRY),
      from: table.time(first(rows)),
      to: table.time(last(rows)),
      earlier: start,
    },
    next_cursor: next === undefined ? null : cursorAt(table, next),
  };
}

export function startAround(middle: number, size: number, length: number): number {
  return Math.max(0, Math.min(middle - Math.floor(size / 2), length - size));
}

/** For `wanted`, which are some of `all`. */
export function stepsOf(table: Table, all: Rows, wanted: Rows): Step[] {
  const steps: Step[] = [];
  let busyUntilMs = table.startMs.at(first(all));
  for (let index = 0; steps.length < wanted.length; index++) {
    const row = all[index] as number;
    if (row === wanted[steps.length]) {
      steps.push({ retry: retryAt(table, row), pause_ms: durationMs(busyUntilMs, table.startMs.at(row)) });
    }
    busyUntilMs = Math.max(busyUntilMs, table.endMs.at(row));
  }
  return steps;
}
