import type { Traffic } from '../report/analysis/traffic.js';
import { textsIn } from '../report/input/span.js';
import { compareText, groupBy } from '../report/statistics.js';
import { FAILED } from '../report/store/marks.js';
import { countMarked, groupByLabel, NO_ROWS, type Rows } from '../report/store/rows.js';
import { inSessions } from '../report/store/selection.js';

// `setup` names a service after the entry's key, which is the name that the user and the agent know a server by.

export interface ServiceRow {
  readonly service: string;
  readonly server: string | null;
  readonly calls: number;
  readonly failed: number;
}

/** The busiest first. None if every service has its server's name, as it would say nothing new. */
export function serviceRows(traffic: Traffic): ServiceRow[] {
  const { table } = traffic;
  const grouped = (rows: Rows): Map<string, Rows> =>
    groupByLabel(rows, table.route, ({ resource, host }) => JSON.stringify([resource.service, host]));
  const calls = grouped(traffic.calls);
  const others = (['listing', 'failedConnection'] as const).flatMap((kind) => [
    ...grouped(traffic.selected(kind)).keys(),
  ]);
  const rows = [...new Set([...calls.keys(), ...others])].flatMap((key): ServiceRow | [] => {
    const [service, server] = JSON.parse(key) as [string | null, string | null];
    const own = calls.get(key) ?? NO_ROWS;
    return service === null ? [] : { service, server, calls: own.length, failed: countMarked(table, own, FAILED) };
  });
  if (rows.every(({ service, server }) => service === server)) return [];
  return rows.sort((a, b) => b.calls - a.calls || compareText(a.service, b.service));
}

/** By the id under which each session is listed. */
export function servicesOfSessions(traffic: Traffic, ids: readonly string[]): Map<string, string[]> {
  const { table } = traffic;
  const visits = groupBy([...inSessions(table, traffic.selected('call', {}), ids)], (row) => table.visit(row));
  return new Map(
    [...visits.values()].map((rows) => {
      const { conversationId, sessionId = '' } = table.ids(rows[0]!);
      const services = textsIn(rows.map((row) => table.route.at(row).resource.service));
      return [conversationId ?? sessionId, [...new Set(services)].sort()];
    }),
  );
}
