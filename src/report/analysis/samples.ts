import { FAILED, EMPTY } from '../store/marks.js';
import { groupByLabel, last, where, type Rows } from '../store/rows.js';
import type { Table, ToolName } from '../store/table.js';
import { callDetails, type CallDetail } from './call-json.js';
import { rowsByKind } from './failures.js';
import { timelineOf, type Timeline } from './timeline.js';
import type { Traffic } from './traffic.js';

const MOST_KINDS = 10;
const OF_EACH_ENDING = 2;

export interface ToolSamples extends ToolName {
  /** Over the period of all the selected calls. */
  readonly timeline: Timeline | null;
  readonly calls: readonly CallDetail[];
}

/** For the tools with the most selected calls. */
export function samplesOf(traffic: Traffic, mostTools: number): ToolSamples[] {
  const { table, calls } = traffic;
  const tools = [...traffic.byTool(calls)].sort(([, a], [, b]) => b.length - a.length).slice(0, mostTools);
  return tools.map(([name, rows]) => ({
    ...name,
    timeline: timelineOf(table, rows, calls),
    calls: callDetails(traffic, sampleRows(table, rows)),
  }));
}

/** Of one tool: the example of each leading kind of failure, and then the newest calls that ended in each other way. */
export function sampleRows(table: Table, rows: Rows): number[] {
  const examples = [...rowsByKind(table, rows).values()].slice(0, MOST_KINDS).map(last);
  const rest = where(rows, (row) => !(table.marks.at(row) & FAILED));
  const byEnding = groupByLabel(rest, table.ending, ({ marks, outcome }) => (marks & EMPTY ? 'empty' : outcome));
  const newest = [...byEnding.values()].flatMap((own) => Array.from(own.subarray(-OF_EACH_ENDING)));
  return [...examples, ...newest.sort(table.earlierFirst).reverse()];
}
