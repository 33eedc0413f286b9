import { UserError } from '../../../user-error.js';
import { releaseOf } from '../../call.js';
import { between, groupByLabel, whereLabel, type Rows } from '../../store/rows.js';
import type { Table } from '../../store/table.js';
import { Catalogue } from '../catalogue.js';
import { releasesOf } from '../releases.js';
import type { Traffic } from '../traffic.js';

export type Pair<T> = readonly [before: T, after: T];

export function mapPair<T, U>([before, after]: Pair<T>, map: (side: T, index: 0 | 1) => U): Pair<U> {
  return [map(before, 0), map(after, 1)];
}

/** The two sides may be in different tables. */
export interface Calls {
  readonly table: Table;
  readonly rows: Rows;
}

export interface Side extends Calls {
  readonly release: string | null;
  readonly catalogue: Catalogue;
  readonly failedConnections: Rows;
}

export function sidesOfSources(sources: Pair<Traffic>): Pair<Side> {
  return mapPair(sources, (traffic) => sideOf(traffic, (rows) => rows));
}

export function sidesAt(traffic: Traffic, atMs: number): Pair<Side> {
  const { table } = traffic;
  return [
    sideOf(traffic, (rows) => between(table, rows, -Infinity, atMs)),
    sideOf(traffic, (rows) => between(table, rows, atMs)),
  ];
}

export function sidesOfReleases(traffic: Traffic, releases: Pair<string>): Pair<Side> {
  const { table } = traffic;
  const routes = [...groupByLabel(traffic.calls, table.route, (route) => route).keys()];
  const [before, after] = mapPair(releases, (wanted) => {
    const servers = routes.filter((route) => releaseOf(route) === wanted).map(({ host }) => host);
    if (servers.length > 0) return new Set(servers);
    // A mistyped release must not pass a pipeline's check.
    const known = [...new Set(releasesOf(traffic).map(({ release }) => release))];
    const hint = known.length > 0 ? `The releases are ${known.join(', ')}.` : 'No call names a release.';
    throw new UserError(`Too few calls to compare: release ${wanted} has none. ${hint}`);
  });
  // Another server may happen to have one of the two numbers, and its tools did not come or go.
  const withBoth = [...before].filter((server) => after.has(server));
  if (withBoth.length === 0) {
    const owners = mapPair([before, after], (servers, index) => {
      const names = [...servers].map((server) => server ?? 'a server with no name');
      return `${releases[index]} is a release of ${names.join(' and ')}`;
    });
    throw new UserError(`No server has both releases: ${owners.join(', and ')}. Name two releases of one server.`);
  }
  return mapPair(releases, (release) => ({
    ...sideOf(traffic, (rows) =>
      whereLabel(rows, table.route, (route) => withBoth.includes(route.host) && releaseOf(route) === release),
    ),
    release,
  }));
}

function sideOf(traffic: Traffic, partOf: (rows: Rows) => Rows): Side {
  const catalogue = new Catalogue(traffic, partOf(traffic.listings()));
  const failedConnections = partOf(traffic.selected('failedConnection'));
  return { table: traffic.table, rows: partOf(traffic.calls), release: null, catalogue, failedConnections };
}
