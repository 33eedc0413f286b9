import { compareText } from '../statistics.js';
import * as mark from '../store/marks.js';
import { countMarked, groupByLabel, marked } from '../store/rows.js';
import type { ToolName } from '../store/table.js';
import { Catalogue, neverCalled } from './catalogue.js';
import { countsOf, errorsOf, figuresOf, timeoutsOf, type Counts, type Errors, type Figures } from './figures.js';
import { findingsOf, type Findings } from './findings/findings.js';
import { byName } from './naming.js';
import { readsOf, type ReadReport } from './reads.js';
import { releasesOf, type Release } from './releases.js';
import { Repeats } from './repeats.js';
import { bytesOf, serversOf, type ServerReport } from './servers.js';
import { timelineOf, type Timeline } from './timeline.js';
import { toolsOf, type ToolReport } from './tools.js';
import type { Traffic } from './traffic.js';
import { transitionsOf, type Transition } from './transitions.js';

export type Unjudged = 'unknown_tool' | 'no_args_hash' | 'no_scope' | 'different_hash_key';

export interface ClientReport extends Readonly<Counts>, Pick<Errors, 'timed_out'> {
  /** Null for calls whose client gave no usable name. */
  readonly client: string | null;
}

export interface CallerReport extends Errors {
  readonly caller: string;
}

export interface Report extends Findings {
  readonly totals: Figures;
  readonly servers: readonly ServerReport[];
  readonly tools: readonly ToolReport[];
  readonly resources: readonly ReadReport[];
  readonly prompts: readonly ReadReport[];
  readonly dead_tools: readonly string[];
  readonly dead_tools_by_server: readonly ToolName[];
  /** Null when no `tools/list` span names a tool that the filter allows, so that dead tools cannot be known. */
  readonly dead_tools_schema_bytes: number | null;
  readonly clients: readonly ClientReport[];
  readonly callers: readonly CallerReport[];
  readonly releases: readonly Release[];
  readonly transitions: readonly Transition[];
  readonly unjudged: Readonly<Record<Unjudged | 'calls', number>>;
  readonly timeline: Timeline | null;
}

export function reportOn(traffic: Traffic): Report {
  const { table, calls, judged } = traffic;
  const catalogue = new Catalogue(traffic, traffic.listings());
  const repeats = new Repeats(table, judged);
  const tools = toolsOf(traffic, catalogue, repeats);
  const servers = serversOf(traffic);
  const called = judged === calls ? tools.map(({ name }) => name) : [...traffic.byTool(judged).keys()];
  const dead = neverCalled(catalogue.tools, called).sort(byName);
  const releases = releasesOf(traffic);
  const judgedReleases = judged === calls ? releases : releasesOf(traffic, judged);
  return {
    ...findingsOf({ traffic, tools, servers, repeats, called, releases: judgedReleases }),
    totals: figuresOf(table, calls),
    servers: servers.map(({ report }) => report),
    tools: tools.map(({ report }) => report),
    resources: readsOf(traffic, 'resource'),
    prompts: readsOf(traffic, 'prompt'),
    dead_tools: [...new Set(dead.map(({ tool }) => tool))],
    dead_tools_by_server: dead.map(({ tool, server }) => ({ tool, server })),
    dead_tools_schema_bytes: catalogue.tools.length > 0 ? bytesOf(dead) : null,
    clients: clientsOf(traffic),
    callers: callersOf(traffic),
    releases,
    transitions: transitionsOf(traffic),
    unjudged: countUnjudged(traffic),
    timeline: timelineOf(table, calls),
  };
}

function clientsOf({ table, calls }: Traffic): ClientReport[] {
  return [...groupByLabel(calls, table.route, ({ clientName }) => clientName ?? null)]
    .map(([client, own]) => ({ client, ...countsOf(table, own), ...timeoutsOf(table, own) }))
    .sort((a, b) => b.calls - a.calls || compareText(a.client, b.client));
}

function callersOf({ table, calls }: Traffic): CallerReport[] {
  if (table.caller.labels.length === 1) return [];
  return [...groupByLabel(calls, table.caller, (caller) => caller)]
    .flatMap(([caller, own]) => (caller === undefined ? [] : { caller, ...errorsOf(table, own) }))
    .sort((a, b) => b.calls - a.calls || compareText(a.caller, b.caller));
}

function countUnjudged({ table, calls }: Traffic): Report['unjudged'] {
  const rows = marked(table, calls, mark.UNJUDGED);
  return {
    calls: rows.length,
    no_scope: countMarked(table, rows, mark.NO_SCOPE),
    different_hash_key: countMarked(table, rows, mark.OTHER_HASH_KEY),
    no_args_hash: countMarked(table, rows, mark.NO_ARGS_HASH),
    unknown_tool: countMarked(table, rows, mark.NO_SUCH_TOOL),
  };
}
