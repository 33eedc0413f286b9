import { failureDetailsOf, kindOf, type FailureDetails } from '../failure-kind.js';
import type { Difference } from '../input/argument-digest.js';
import type { Ending } from '../input/parts.js';
import { compareText, ranked } from '../statistics.js';
import { FAILED } from '../store/marks.js';
import { groupByLabel, last, marked, whereLabel, type Rows } from '../store/rows.js';
import { UNCHANGED, type Table } from '../store/table.js';

/** What the retries that worked had done. */
export interface Fixes {
  /** The arguments that differed, the most frequent first. */
  readonly fixed_by: readonly { readonly field: string; readonly count: number }[];
  /** How often none had. */
  readonly fixed_by_repeating: number;
}

/** One kind of failure. The details are those of its example, which is its newest call. */
export interface Failure extends FailureDetails, Fixes {
  readonly count: number;
  readonly example_span_id: string;
}

const kinds = new WeakMap<Ending, string>();

export function kindOfEnding(ending: Ending): string {
  if (!kinds.has(ending)) kinds.set(ending, kindOf(failureDetailsOf(ending)));
  return kinds.get(ending) as string;
}

/** The calls that failed, the most frequent kind first. */
export function rowsByKind(table: Table, rows: Rows, marks = FAILED): Map<string, Rows> {
  const groups = [...groupByLabel(marked(table, rows, marks), table.ending, kindOfEnding)];
  return new Map(groups.sort(([kindA, a], [kindB, b]) => b.length - a.length || compareText(kindA, kindB)));
}

export function failureOf(table: Table, ofKind: Rows): Failure {
  return {
    ...failureDetailsOf(table.ending.at(last(ofKind))),
    count: ofKind.length,
    example_span_id: table.ids(last(ofKind)).spanId,
    ...fixesOf(table, ofKind),
  };
}

export function fixesOf(table: Table, rows: Rows): Fixes {
  const fields = differencesOf(table, rows).flatMap(([{ fields: own }, count]) =>
    own.map((field) => [field, count] as const),
  );
  return {
    fixed_by: ranked(fields).map(([field, count]) => ({ field, count })),
    fixed_by_repeating: whereLabel(rows, table.fixedBy, (change) => change === UNCHANGED).length,
  };
}

/** How the retries that worked differed from these calls, and how often. */
export function differencesOf(table: Table, rows: Rows): [Difference, number][] {
  return [...groupByLabel(rows, table.fixedBy, (change = UNCHANGED) => change)]
    .filter(([change]) => change !== UNCHANGED)
    .map(([change, own]) => [JSON.parse(change) as Difference, own.length]);
}
