import { releaseOf } from '../call.js';
import type { Filter } from '../filter.js';
import { textsIn } from '../input/span.js';
import { groupByLabel } from '../store/rows.js';
import { Catalogue } from './catalogue.js';
import { nearest } from './naming.js';
import { Traffic } from './traffic.js';

const FILTERS = {
  tool: 'tools',
  server: 'servers',
  service: 'services',
  release: 'releases',
  environment: 'environments',
  client: 'clients',
  caller: 'callers',
} as const satisfies Record<string, keyof Filter>;

type Name = keyof typeof FILTERS;
const NAMES = Object.keys(FILTERS) as Name[];

/** The values that each filter on a name can match. */
export type KnownNames = Readonly<Record<Name, readonly string[]>>;

/** A value of a filter that no span has, and so is likely mistyped. */
export interface UnknownName {
  readonly filter: Name;
  readonly value: string;
  readonly nearest: readonly string[];
  /** The other filters that do match it, if any. */
  readonly other_filters?: readonly Name[];
}

/** Within the bounds, whatever the filter. */
export function knownNames(access: Traffic): KnownNames {
  const traffic = new Traffic(access, {});
  const { table } = traffic;
  const listings = traffic.listings();
  const all = [
    listings,
    ...(['call', 'resource', 'prompt', 'failedConnection'] as const).map((kind) => traffic.selected(kind)),
  ];
  const routes = all.flatMap((rows) => [...groupByLabel(rows, table.route, (route) => route).keys()]);
  const sorted = (names: readonly unknown[]): string[] => [...new Set(textsIn(names))].sort();
  const called = routes.filter(({ kind }) => kind === 'call').map(({ name }) => name);
  return {
    tool: sorted([...called, ...new Catalogue(traffic, listings).tools].map(({ tool }) => tool)),
    server: sorted(routes.map(({ host }) => host)),
    service: sorted(routes.map(({ resource }) => resource.service)),
    release: sorted(routes.map(releaseOf)),
    environment: sorted(routes.map(({ resource }) => resource.environment)),
    client: sorted(routes.map(({ clientName }) => clientName)),
    caller: sorted(all.flatMap((rows) => [...groupByLabel(rows, table.caller, (caller) => caller).keys()])),
  };
}

export function unknownNames(traffic: Traffic, later?: Traffic): UnknownName[] {
  const given = NAMES.flatMap((filter) => (traffic.filter[FILTERS[filter]] ?? []).map((value) => ({ filter, value })));
  if (given.length === 0) return [];
  const sources = later ? [traffic, later] : [traffic];
  const known = sources.map(knownNames);
  return given.flatMap(({ filter, value }) => {
    const names = new Set(known.flatMap((own) => own[filter]));
    if (names.has(value) || (filter === 'tool' && sources.some((own) => isWishedFor(own, value)))) return [];
    const others = NAMES.filter((other) => known.some((own) => own[other].includes(value)));
    return { filter, value, nearest: nearest(value, names), ...(others.length > 0 && { other_filters: others }) };
  });
}

/** Outlines are in a caller's words, so they match, but are not offered as names. */
function isWishedFor(traffic: Traffic, outline: string): boolean {
  return traffic.selected('call', { tools: [outline] }).length > 0;
}
