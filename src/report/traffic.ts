import type { CallTable, Rows } from './call-table.js';
import type { Filter } from './filter.js';
import { readSources, type Input } from './input/source.js';
import type { InputTally } from './input/tally.js';
import { disownLocalTraces, scopesOf, type Scopes } from './scopes.js';
import { fillInServers } from './tool-rows.js';
import { TrafficCollector } from './traffic-collector.js';
import { judgeRetries, type Verdicts } from './verdicts.js';

export interface JudgedCalls extends Scopes {
  readonly table: CallTable;
  readonly verdicts: Verdicts;
}

/** All the calls of a source, ready to be counted. */
export interface Traffic
  extends JudgedCalls, Pick<TrafficCollector, 'catalogue' | 'resources' | 'prompts' | 'samples'> {
  /** The calls that the filter selects, each once. */
  readonly rows: Rows;
  readonly input: InputTally & { readonly duplicate_spans: number };
}

export async function readTraffic(input: Input, filter: Filter, withSamples = false): Promise<Traffic> {
  const collector = new TrafficCollector({ kind: 'traffic', filter, withSamples });
  const { sinceMs, untilMs, services } = filter;
  const tally = await readSources(input, { sinceMs, untilMs, services, withContext: true }, collector);
  const { table, catalogue, resources, prompts, samples } = collector;
  const judged = judgeCalls(table, collector.tracesBegunLocally.share());
  const rows = judged.distinct.filter((row) => table.selected.at(row));
  const duplicates = table.length - judged.distinct.length;
  return { ...judged, catalogue, resources, prompts, samples, rows, input: { ...tally, duplicate_spans: duplicates } };
}

export function judgeCalls(table: CallTable, tracesBegunLocally: Iterable<number> = []): JudgedCalls {
  fillInServers(table);
  const scopes = scopesOf(table);
  disownLocalTraces(table, scopes, tracesBegunLocally);
  return { table, ...scopes, verdicts: judgeRetries(table, scopes.conversations) };
}
