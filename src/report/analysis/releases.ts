import { releaseOf } from '../call.js';
import { compareText, groupBy } from '../statistics.js';
import { first, groupByLabel, last, type Rows } from '../store/rows.js';
import type { Table } from '../store/table.js';
import { errorsOf, type Errors } from './figures.js';
import type { Traffic } from './traffic.js';

export interface Release extends Errors {
  readonly release: string;
  readonly server: string | null;
  /** When its first and its last call started. */
  readonly from: string;
  readonly to: string;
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
  const { table, judged } = traffic;
  const rollbacks = groupBy(rollbacksIn(table, judged), (row) => keyAt(table, row));
  const groups = groupByLabel(
    calls,
    table.route,
    (route) => releaseOf(route) && JSON.stringify([releaseOf(route), route.name.server]),
  );
  const releases = [...groups].flatMap(([key, rows]): Release | [] => {
    if (key === undefined) return [];
    const [release, server] = JSON.parse(key) as [string, string | null];
    const times =
      rollbacks
        .get(key)
        ?.sort(table.earlierFirst)
        .map((row) => table.time(row)) ?? [];
    return {
      release,
      server,
      from: table.time(first(rows)),
      to: table.time(last(rows)),
      ...errorsOf(table, rows),
      rollbacks: times,
    };
  });
  return releases.sort(
    (a, b) => compareText(a.from, b.from) || compareText(a.release, b.release) || compareText(a.server, b.server),
  );
}

/** The earliest first. */
export function releaseChanges(releases: readonly Release[]): ReleaseChange[] {
  const byServer = groupBy(releases, ({ server }) => server);
  const changes = releases.flatMap((own) => {
    const { release, server, from, rollbacks } = own;
    const arrival = byServer.get(server)?.[0] === own ? [] : [{ release, server, time: from, is_rollback: false }];
    return [...arrival, ...rollbacks.map((time) => ({ release, server, time, is_rollback: true }))];
  });
  return changes.sort((a, b) => compareText(a.time, b.time));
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
