import { groupBy } from '../statistics.js';
import { CONTINUES, EMPTY } from '../store/marks.js';
import { countMarked, first, groupByNumber, numbersOf, type Rows } from '../store/rows.js';
import type { Table, ToolName } from '../store/table.js';

/** With no scope, two calls may be two callers with the same question. */
const MIN_POLLS_WITHOUT_SCOPE = 5;

/** The calls that were made more than once with the same arguments, in one scope or in none. */
export class Repeats {
  readonly #table: Table;
  readonly #ofTool: Map<ToolName, Rows[]>;
  /** By the number of a call: whether it was made again after an empty answer. */
  readonly #isPolled: Uint8Array;

  constructor(table: Table, calls: Rows) {
    const numbers = numbersOf(calls, (row) => table.sameCall.at(row));
    const groups = [...groupByNumber(calls, numbers, table.sameCalls.size, 2)];
    this.#table = table;
    this.#ofTool = groupBy(groups, (rows) => table.route.at(first(rows)).name);
    this.#isPolled = new Uint8Array(table.sameCalls.size + 1);
    for (const rows of groups) {
      const isOneCaller = table.scope.at(first(rows)) !== 0 || rows.length >= MIN_POLLS_WITHOUT_SCOPE;
      const isPolled = isOneCaller && countMarked(table, rows.subarray(0, -1), EMPTY) > 0;
      this.#isPolled[table.sameCall.at(first(rows))] = Number(isPolled);
    }
  }

  of(tool: ToolName): readonly Rows[] {
    return this.#ofTool.get(tool) ?? [];
  }

  /** Nothing yet, to a poll, or nothing more, after the last page, is just what the caller wanted to know. */
  isRightlyEmpty(row: number): boolean {
    const marks = this.#table.marks.at(row);
    return (marks & EMPTY) !== 0 && ((marks & CONTINUES) !== 0 || this.#isPolled[this.#table.sameCall.at(row)] === 1);
  }
}
