import { firstIndex } from '../statistics.js';
import type { LabelColumn } from './columns.js';
import type { Table } from './table.js';

/** Row numbers of the table, the earliest call first. Every function here keeps that order. Never written to. */
export type Rows = Uint32Array;

export const NO_ROWS: Rows = new Uint32Array(0);

export function where(rows: Rows, test: (row: number) => unknown): Rows {
  const kept = new Uint32Array(rows.length);
  let length = 0;
  for (let index = 0; index < rows.length; index++)
    if (test(rows[index] as number)) kept[length++] = rows[index] as number;
  return length === rows.length ? rows : kept.slice(0, length);
}

/** Those with any of the marks. */
export function marked(table: Table, rows: Rows, wanted: number): Rows {
  const kept = new Uint32Array(countMarked(table, rows, wanted));
  for (let index = 0, length = 0; length < kept.length; index++) {
    if (table.marks.at(rows[index] as number) & wanted) kept[length++] = rows[index] as number;
  }
  return kept;
}

export function countMarked({ marks }: Table, rows: Rows, wanted: number): number {
  let count = 0;
  for (let index = 0; index < rows.length; index++) if (marks.at(rows[index] as number) & wanted) count += 1;
  return count;
}

/** Tests each label once, and not each row. */
export function whereLabel<Label>(rows: Rows, column: LabelColumn<Label>, test: (label: Label) => unknown): Rows {
  const passes = new Int8Array(column.labels.length);
  return where(rows, (row) => (passes[column.codes.at(row)] ||= test(column.at(row)) ? 1 : -1) > 0);
}

export function between({ startMs }: Table, rows: Rows, fromMs = -Infinity, toMs = Infinity): Rows {
  const indexOf = (timeMs: number): number =>
    firstIndex(rows.length, (index) => startMs.at(rows[index] as number) >= timeMs);
  return rows.subarray(indexOf(fromMs), indexOf(toMs));
}

/** By a key of their labels, in the order in which the keys first occur. */
export function groupByLabel<Label, Key>(
  rows: Rows,
  column: LabelColumn<Label>,
  keyOf: (label: Label) => Key,
): Map<Key, Rows> {
  const numberOfKey = new Map<Key, number>();
  // Few rows must not cost as much as there are labels.
  const numberOfCode = new Int32Array(16 * rows.length < column.labels.length ? 0 : column.labels.length);
  const numbers = new Uint32Array(rows.length);
  for (let index = 0; index < rows.length; index++) {
    const code = column.codes.at(rows[index] as number);
    let number = code < numberOfCode.length ? numberOfCode[code] : 0;
    if (!number) {
      const key = keyOf(column.labels[code] as Label);
      number = numberOfKey.get(key) ?? numberOfKey.size + 1;
      numberOfKey.set(key, number);
      if (code < numberOfCode.length) numberOfCode[code] = number;
    }
    numbers[index] = number;
  }
  const groups = numberOfKey.size === 1 ? [rows] : [...groupByNumber(rows, numbers, numberOfKey.size)];
  return new Map([...numberOfKey.keys()].map((key, index) => [key, groups[index] as Rows]));
}

/** `numbers` has one from 1 to `most` for each row, or 0 to leave it out. Groups under `leastRows` are left out too. */
export function* groupByNumber(rows: Rows, numbers: Uint32Array, most: number, leastRows = 1): Generator<Rows> {
  const ends = new Uint32Array(most + 2);
  for (let index = 0; index < rows.length; index++) ends[(numbers[index] as number) + 1]! += 1;
  for (let number = 1; number <= most; number++) ends[number]! += ends[number - 1] as number;
  const sorted = new Uint32Array(rows.length);
  for (let index = 0; index < rows.length; index++) sorted[ends[numbers[index] as number]!++] = rows[index] as number;
  for (let number = 1; number <= most; number++) {
    const [start, end] = [ends[number - 1] as number, ends[number] as number];
    if (end - start >= leastRows) yield sorted.subarray(start, end);
  }
}

export function numbersOf(rows: Rows, numberOf: (row: number) => number): Uint32Array {
  const numbers = new Uint32Array(rows.length);
  for (let index = 0; index < rows.length; index++) numbers[index] = numberOf(rows[index] as number);
  return numbers;
}

export function valuesOf(rows: Rows, valueOf: (row: number) => number): Float64Array {
  const values = new Float64Array(rows.length);
  for (let index = 0; index < rows.length; index++) values[index] = valueOf(rows[index] as number);
  return values;
}

/** Of rows that are not empty. */
export const first = (rows: Rows): number => rows[0] as number;
export const last = (rows: Rows): number => rows.at(-1) as number;
