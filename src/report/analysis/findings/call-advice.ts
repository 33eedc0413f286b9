import { UNKNOWN_TOOL } from '../../../methods/outcome.js';
import type { Ending } from '../../input/parts.js';
import { EMPTY, LOST } from '../../store/marks.js';
import { marked, whereLabel } from '../../store/rows.js';
import { latestList } from '../catalogue.js';
import { kindOfEnding } from '../failures.js';
import type { Traffic } from '../traffic.js';
import { adviceOnEmpty, adviceOnFailures, adviceOnWish } from './advice.js';

/** One call raises no finding, but what retries of its like changed still tells what to do. Null if it went well, or nothing does. */
export function adviceOnCalls(traffic: Traffic, rows: readonly number[]): (string | null)[] {
  const { table } = traffic;
  const known = new Map<string, string | null>();
  const adviceOn = (row: number): string | null => {
    const [{ name, host }, ending] = [table.route.at(row), table.ending.at(row)];
    if (name.tool === UNKNOWN_TOOL && (ending.outcome === 'unknown_tool' || ending.outcome === 'ok')) {
      const listed = latestList(traffic, traffic.byServer(traffic.listings()).get(host)) ?? [];
      return adviceOnWish(ending.toolOutline, listed);
    }
    const troubled = traffic.troubledCallsOf(name);
    if (ending.marks & EMPTY) return adviceOnEmpty(table, troubled);
    const isAlike = (other: Ending): boolean => kindOfEnding(other) === kindOfEnding(ending);
    return adviceOnFailures(table, whereLabel(marked(table, troubled, LOST), table.ending, isAlike));
  };
  return rows.map((row) => {
    if (!(table.marks.at(row) & (LOST | EMPTY))) return null;
    const key = `${table.route.codes.at(row)} ${table.ending.codes.at(row)}`;
    if (!known.has(key)) known.set(key, adviceOn(row));
    return known.get(key) ?? null;
  });
}
