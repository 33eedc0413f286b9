import type { Rows } from '../call-table.js';
import { mayBeSame, type Listed } from '../catalogue.js';
import { releasesOf } from '../releases.js';
import type { ToolName } from '../tool-rows.js';
import type { Traffic } from '../traffic.js';
import { UserError } from '../../user-error.js';

export type Split = { readonly atMs: number } | { readonly releases: readonly [before: string, after: string] };

export type Pair<T> = readonly [before: T, after: T];

export function mapPair<T, U>([before, after]: Pair<T>, map: (side: T) => U): Pair<U> {
  return [map(before), map(after)];
}

export interface Side {
  readonly rows: Rows;
  has(row: number): boolean;
  /** Undefined if this side has no listing from the tool's server. */
  lists(tool: ToolName): boolean | undefined;
}

type Belongs = (timeMs: number, release: string | undefined) => boolean;

export function sidesOf(traffic: Traffic, split: Split): Pair<Side> {
  if ('atMs' in split) {
    return [sideOf(traffic, (timeMs) => timeMs < split.atMs), sideOf(traffic, (timeMs) => timeMs >= split.atMs)];
  }
  const releases = releasesOf(traffic.table, traffic.rows);
  const [before, after] = mapPair(split.releases, (wanted) => {
    const servers = releases.filter(({ release }) => release === wanted).map(({ server }) => server);
    if (servers.length > 0) return servers;
    // A mistyped release must not pass a pipeline's check.
    const known = [...new Set(releases.map(({ release }) => release))];
    const hint = known.length > 0 ? `The releases are ${known.join(', ')}.` : 'No call names a release.';
    throw new UserError(`Too few calls to compare: release ${wanted} has none. ${hint}`);
  });
  // Another server may happen to have one of the two numbers, and its tools did not come or go.
  const withBoth = before.filter((server) => after.includes(server));
  const isReleased = (row: number): boolean => withBoth.includes(traffic.table.server.at(row) ?? null);
  const rows = withBoth.length > 0 ? traffic.rows.filter(isReleased) : traffic.rows;
  return mapPair(split.releases, (wanted) => sideOf({ ...traffic, rows }, (_, release) => release === wanted));
}

function sideOf({ table, rows, catalogue }: Traffic, belongs: Belongs): Side {
  const has = (row: number): boolean => belongs(table.startMs.at(row), table.release.at(row));
  const isOurs = ({ firstMs, lastMs, release }: Listed): boolean =>
    belongs(firstMs, release) || belongs(lastMs, release);
  const listed = catalogue.listed.filter(isOurs);
  return {
    rows: rows.filter(has),
    has,
    lists({ tool, server }) {
      const ofServer = listed.filter((entry) => mayBeSame(entry.server, server));
      return ofServer.length > 0 ? ofServer.some((entry) => entry.tool === tool) : undefined;
    },
  };
}
