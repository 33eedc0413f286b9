import { releaseOf } from '../call.js';
import { withoutEndings } from '../filter.js';
import { compareText, groupBy } from '../statistics.js';
import { between, first, groupByLabel, last, type Rows } from '../store/rows.js';
import { select } from '../store/selection.js';
import type { Table } from '../store/table.js';
import { errorsOf, type Errors } from './figures.js';
import type { Traffic } from './traffic.js';

export interface Release extends Errors {
  readonly release: string;
  readonly server: string | null;
  /** When the first and the last of the selected calls started. */
  readonly from: string;
  readonly to: string;
  /** Its very first call, selected or not. Null for the first release of its server, which followed no other. */
  readonly arrived_at: string | null;
  /** When it took over again from a later release. */
  readonly rollbacks: readonly string[];
}

/** The moment at which a release followed another on its server. */
export interface ReleaseChange extends Pick<Release, 'release' | 'server'> {
  readonly time: string;
  readonly is_rollback: boolean;
}

/** The earliest first. */
export function releasesOf(traffic: Traffic, calls = traffic.calls): Release[] {
  const { table, store, bounds, filter } = traffic;
  // When a release came does not depend on which of its calls are looked at, only on where it runs.
  const { servers, services, environments, sinceMs, untilMs } = filter;
  const all = select(table, store.rowsOf('call'), withoutEndings(bounds), { servers, services, environments });
  const returns = between(table, Uint32Array.from(rollbacksIn(table, all).sort(table.earlierFirst)), sinceMs, untilMs);
  const rollbacks = groupBy([...returns], (row) => keyAt(table, row));
  const selected = byRelease(table, calls);
  const known = [...(all.length === calls.length ? selected : byRelease(table, all))]
    .map(([key, rows]) => {
      const [release, server] = JSON.parse(key) as [string, string | null];
      return { key, release, server, time: table.time(first(rows)) };
    })
    .sort(
      (a, b) => compareText(a.time, b.time) || compareText(a.release, b.release) || compareText(a.server, b.server),
    );
  const byServer = groupBy(known, ({ server }) => server);
  return known.flatMap(({ key, release, server, time }): Release | [] => {
    const rows = selected.get(key);
    if (!rows) return [];
    return {
      release,
      server,
      from: table.time(first(rows)),
      to: table.time(last(rows)),
      arrived_at: byServer.get(server)?.[0]?.key === key ? null : time,
      ...errorsOf(table, rows),
      rollbacks: rollbacks.get(key)?.map((row) => table.time(row)) ?? [],
    };
  });
}

/** The earliest first. */
export function releaseChanges(releases: readonly Release[]): ReleaseChange[] {
  const changes = releases.flatMap(({ release, server, arrived_at, rollbacks }) => [
    ...(arrived_at === null ? [] : [{ release, server, time: arrived_at, is_rollback: false }]),
    ...rollbacks.map((time) => ({ release, server, time, is_rollback: true })),
  ]);
  return changes.sort((a, b) => compareText(a.time, b.time));
}

function byRelease(table: Table, calls: Rows): Map<string, Rows> {
  const groups = groupByLabel(calls, table.route, (route) =>
    releaseOf(route) === undefined ? '' : JSON.stringify([releaseOf(route), route.name.server]),
  );
  groups.delete('');
  return groups;
}

function keyAt(table: Table, row: number): string {
  const route = table.route.at(row);
  return JSON.stringify([releaseOf(route), route.name.server]);
}

/** The first call of each return to an earlier release. */
function rollbacksIn(table: Table, calls: Rows): number[] {
  const deployments = groupByLabel(calls, table.route, (route) => {
    const { service, environment } = route.resource;
    return releaseOf(route) && JSON.stringify([route.name.server, service, environment]);
  });
  deployments.delete(undefined);
  const numbers = new Map(table.route.labels.map((route, code) => [releaseOf(route), code]));
  const ofRoute = table.route.labels.map((route) => numbers.get(releaseOf(route)) as number);
  const releaseAt = (row: number): number => ofRoute[table.route.codes.at(row)] as number;
  return [...deployments.values()].flatMap((rows) => {
    const starts = [0];
    for (let index = 1; index < rows.length; index++) {
      if (releaseAt(rows[index] as number) !== releaseAt(rows[index - 1] as number)) starts.push(index);
    }
    // Releases that serve side by side take turns. A spell of one alone is longer than such turns are by chance.
    const leastCalls = Math.max(3, 3 * Math.log2(starts.length - 1));
    const spells = starts.filter((start, index) => (starts[index + 1] ?? rows.length) - start >= leastCalls);
    const seen = [...new Set(spells.map((start) => releaseAt(rows[start] as number)))];
    const ageOf = (start: number): number => seen.indexOf(releaseAt(rows[start] as number));
    return spells
      .filter((start, index) => ageOf(start) < ageOf(spells[index - 1] ?? start))
      .map((start) => rows[start] as number);
  });
}
