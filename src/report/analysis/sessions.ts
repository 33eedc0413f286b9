import { textsIn } from '../input/span.js';
import { groupBy } from '../statistics.js';
import { FAILED } from '../store/marks.js';
import { where, type Rows } from '../store/rows.js';
import type { Table } from '../store/table.js';
import { newestPage, type Position } from './cursor.js';
import type { Traffic } from './traffic.js';

export interface ListedSession {
  /** The conversation's id, where there is one. */
  readonly session_id: string;
  readonly servers: readonly string[];
  readonly client: string | null;
  readonly started_at: string;
  readonly calls: number;
  readonly failed: number;
  readonly ended_on_failure: boolean;
}

export interface SessionPage {
  readonly sessions: readonly ListedSession[];
  readonly next_cursor: string | null;
}

/** The newest first. The filter chooses those that have a matching call, and the figures are of all their calls. */
export function listSessions(
  traffic: Traffic,
  size: number,
  after?: Position,
  onlyEndedOnFailure = false,
): SessionPage {
  const { table, calls } = traffic;
  const visible = traffic.selected('call', {});
  const lastCalls = onlyEndedOnFailure ? lastCallsOf(table, visible) : undefined;
  const isWanted = new Uint8Array(table.groups.size + 1);
  for (let index = 0; index < calls.length; index++) isWanted[table.visit(calls[index] as number)] = 1;
  isWanted[0] = 0;
  const firstCalls = where(visible, (row) => {
    const visit = table.visit(row);
    if (!isWanted[visit]) return false;
    isWanted[visit] = 0;
    return !lastCalls || table.marks.at(lastCalls[visit] as number) & FAILED;
  });

  const { rows, next_cursor } = newestPage(table, firstCalls, size, after);
  isWanted.fill(0);
  for (const row of rows) isWanted[table.visit(row)] = 1;
  const byVisit = groupBy([...where(visible, (row) => isWanted[table.visit(row)])], (row) => table.visit(row));
  return { sessions: rows.map((row) => listedSession(table, byVisit.get(table.visit(row)) ?? [])), next_cursor };
}

/** By the number of each session or conversation. */
export function lastCallsOf(table: Table, calls: Rows): Uint32Array {
  const lastCalls = new Uint32Array(table.groups.size + 1);
  for (let index = 0; index < calls.length; index++)
    lastCalls[table.visit(calls[index] as number)] = calls[index] as number;
  return lastCalls;
}

function listedSession(table: Table, rows: readonly number[]): ListedSession {
  const [first = 0] = rows;
  const { conversationId, sessionId = '' } = table.ids(first);
  const routes = [...new Set(rows.map((row) => table.route.at(row)))];
  const hasFailed = (row: number): boolean => (table.marks.at(row) & FAILED) !== 0;
  return {
    session_id: conversationId ?? sessionId,
    servers: [...new Set(textsIn(routes.map(({ host }) => host)))].sort(),
    client: routes.find(({ clientName }) => clientName !== undefined)?.clientName ?? null,
    started_at: table.time(first),
    calls: rows.length,
    failed: rows.filter(hasFailed).length,
    ended_on_failure: hasFailed(rows.at(-1) ?? first),
  };
}
