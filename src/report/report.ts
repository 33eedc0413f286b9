import { CallTable, type Rows } from './call-table.js';
import { Catalogue } from './catalogue.js';
import { countErrors, countRetries, figuresOf, type Figures } from './figures.js';
import { matches, type Filter } from './filter.js';
import { findingsFor, type Finding } from './findings.js';
import { readSources, type Input } from './input/source.js';
import type { InputTally } from './input/tally.js';
import { compareText, countRows, groupRows } from './statistics.js';
import { timelineOf, type Timeline } from './timeline.js';
import { toolReports, type ToolReport } from './tools.js';
import { transitionsOf, type Transition } from './transitions.js';
import { judgeRetries, type Unjudged, type Verdicts } from './verdicts.js';

export interface ClientReport {
  /** Null for calls whose client gave no usable name. */
  readonly client: string | null;
  readonly calls: number;
  readonly errors: number;
  readonly retries: number;
}

/** Printed as it is by `report --json`. */
export interface Report {
  readonly findings: readonly Finding[];
  readonly totals: Figures;
  readonly tools: readonly ToolReport[];
  readonly dead_tools: readonly string[];
  /** Null when the source has no `tools/list` span, so that dead tools cannot be known. */
  readonly dead_tools_schema_bytes: number | null;
  readonly clients: readonly ClientReport[];
  readonly transitions: readonly Transition[];
  readonly unjudged: Readonly<Record<Unjudged | 'calls', number>>;
  readonly timeline: Timeline | null;
  readonly input: InputTally & { readonly duplicate_spans: number };
}

export async function buildReport(input: Input, filter: Filter): Promise<Report> {
  const table = new CallTable();
  const catalogue = new Catalogue(filter);
  const { sinceMs, untilMs } = filter;
  const tally = await readSources(
    input,
    { sinceMs, untilMs, withListings: true },
    {
      call(call) {
        table.add(call, matches(filter, call));
        catalogue.addCall(call);
      },
      listing: (listing) => catalogue.addListing(listing),
    },
  );

  const distinct = table.distinctRows();
  const verdicts = judgeRetries(table, distinct);
  // Back in the order of storage, as the figures make many passes and a pass in scope order misses the cache.
  const rows = Array.from(new Uint32Array(distinct.filter((row) => table.selected.at(row))).sort());
  const tools = toolReports(table, verdicts, rows, catalogue);
  const dead = catalogue.neverCalled();
  const deadBytes = dead.reduce((sum, tool) => sum + (catalogue.schemaBytes(tool) ?? 0), 0);
  return {
    findings: findingsFor(tools),
    totals: figuresOf(table, verdicts, rows),
    tools,
    dead_tools: dead,
    dead_tools_schema_bytes: catalogue.hasListing ? deadBytes : null,
    clients: clientReports(table, verdicts, rows),
    transitions: transitionsOf(table, distinct),
    unjudged: countUnjudged(verdicts, rows),
    timeline: timelineOf(table, rows),
    input: { ...tally, duplicate_spans: table.length - distinct.length },
  };
}

function clientReports(table: CallTable, verdicts: Verdicts, rows: Rows): ClientReport[] {
  return [...groupRows(rows, (row) => table.client.at(row) ?? null)]
    .map(([client, own]) => ({
      client,
      calls: own.length,
      errors: countErrors(table, own),
      retries: countRetries(verdicts, own),
    }))
    .sort((a, b) => b.calls - a.calls || compareText(a.client ?? '', b.client ?? ''));
}

function countUnjudged(verdicts: Verdicts, rows: Rows): Report['unjudged'] {
  const count = (reason: Unjudged): number => countRows(rows, (row) => verdicts.of[row] === reason);
  const reasons = {
    no_scope: count('no_scope'),
    different_hash_key: count('different_hash_key'),
    no_args_hash: count('no_args_hash'),
    unknown_tool: count('unknown_tool'),
  };
  return { calls: Object.values(reasons).reduce((sum, calls) => sum + calls), ...reasons };
}
