import { countsOf, figuresOf, type Counts, type Figures } from './figures.js';
import { findingsFor, type Finding } from './findings.js';
import type { ReadReport } from './reads.js';
import { releasesOf, type Release } from './releases.js';
import { compareText, sumOf } from './statistics.js';
import { periodOf, timelineOf, type Timeline } from './timeline.js';
import type { ToolName } from './tool-rows.js';
import { toolReports, type ToolReport } from './tools.js';
import type { Traffic } from './traffic.js';
import { transitionsOf, type Transition } from './transitions.js';
import type { Unjudged } from './verdicts.js';

export interface ClientReport extends Readonly<Counts> {
  /** Null for calls whose client gave no usable name. */
  readonly client: string | null;
}

/** Printed as it is by `report --json`. */
export interface Report {
  readonly findings: readonly Finding[];
  readonly totals: Figures;
  readonly tools: readonly ToolReport[];
  readonly resources: readonly ReadReport[];
  readonly prompts: readonly ReadReport[];
  readonly dead_tools: readonly string[];
  readonly dead_tools_by_server: readonly ToolName[];
  /** Null when the source has no `tools/list` span, so that dead tools cannot be known. */
  readonly dead_tools_schema_bytes: number | null;
  readonly clients: readonly ClientReport[];
  readonly releases: readonly Release[];
  readonly transitions: readonly Transition[];
  readonly unjudged: Readonly<Record<Unjudged | 'calls', number>>;
  readonly timeline: Timeline | null;
  readonly input: Traffic['input'];
}

export function reportOn(traffic: Traffic): Report {
  const { table, rows, catalogue } = traffic;
  const tools = toolReports(traffic);
  const dead = catalogue.neverCalled();
  return {
    findings: findingsFor(tools),
    totals: figuresOf(traffic, rows),
    tools,
    resources: traffic.resources.reports(),
    prompts: traffic.prompts.reports(),
    dead_tools: [...new Set(dead.map(({ tool }) => tool))],
    dead_tools_by_server: dead,
    dead_tools_schema_bytes:
      catalogue.listed.length > 0 ? sumOf(dead, (tool) => catalogue.schemaBytes(tool) ?? 0) : null,
    clients: clientReports(traffic),
    releases: releasesOf(table, rows),
    transitions: transitionsOf(table, traffic.conversations),
    unjudged: countUnjudged(traffic),
    timeline: rows.length > 0 ? timelineOf(traffic, rows, periodOf(table, rows)) : null,
    input: traffic.input,
  };
}

function clientReports(traffic: Traffic): ClientReport[] {
  return [...traffic.table.client.group(traffic.rows)]
    .map(([client = null, own]) => ({ client, ...countsOf(traffic, own) }))
    .sort((a, b) => b.calls - a.calls || compareText(a.client, b.client));
}

function countUnjudged({ verdicts, rows }: Traffic): Report['unjudged'] {
  const counts = { calls: 0, no_scope: 0, different_hash_key: 0, no_args_hash: 0, unknown_tool: 0 };
  for (const row of rows) {
    const reason = verdicts.unjudged[row];
    if (!reason) continue;
    counts[reason] += 1;
    counts.calls += 1;
  }
  return counts;
}
