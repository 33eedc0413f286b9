import type { Rows } from '../call-table.js';
import { mayBeSame, type Listed } from '../catalogue.js';
import { releasesOf } from '../releases.js';
import type { ToolName } from '../tool-rows.js';
import type { Traffic } from '../traffic.js';
import { UserError } from '../user-error.js';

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
  return mapPair(split.releases, (wanted) => {
    const side = sideOf(traffic, (_, release) => release === wanted);
    if (side.rows.length > 0) return side;
    // A mistyped release must not pass a pipeline's check.
    const known = [...new Set(releasesOf(traffic.table, traffic.rows).map(({ release }) => release))];
    const hint = known.length > 0 ? `The releases are ${known.join(', ')}.` : 'No call names a release.';
    throw new UserError(`Too few calls to compare: release ${wanted} has none. ${hint}`);
  });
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
