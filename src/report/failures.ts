import type { CallTable, Rows } from './call-table.js';
import { kindOf, type FailureDetails } from './failure-kind.js';
import { compareText, groupBy } from './statistics.js';

/** One kind of failure. The details are those of its example, which is its newest call. */
export interface Failure extends FailureDetails {
  readonly count: number;
  readonly example_span_id: string;
}

export function rowsByKind(table: CallTable, rows: Rows): Map<string, Rows> {
  const alike = table.failure.group(rows).flatMap(([json, own]) => (json === undefined ? [] : [own]));
  const kinds = groupBy(alike, ([first = 0]) => kindOf(table.failureDetails(first) as FailureDetails));
  return new Map([...kinds].map(([kind, groups]) => [kind, groups.flat()]));
}

/** The most frequent first. */
export function failuresOf(table: CallTable, rows: Rows): Failure[] {
  return [...rowsByKind(table, rows)]
    .sort(([kindA, a], [kindB, b]) => b.length - a.length || compareText(kindA, kindB))
    .map(([, ofKind]) => failureOf(table, ofKind));
}

export function failureOf(table: CallTable, ofKind: Rows): Failure {
  const newest = ofKind.reduce((a, b) => (table.earlierFirst(a, b) > 0 ? a : b));
  const details = table.failureDetails(newest) as FailureDetails;
  return { ...details, count: ofKind.length, example_span_id: table.spanId.at(newest) };
}
