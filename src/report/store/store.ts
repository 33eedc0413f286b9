import { isDeepStrictEqual } from 'node:util';
import type { Call } from '../call.js';
import type { Batch, Kind } from '../input/batch.js';
import { bodiesAt, type Bodies, type Place } from '../input/bodies.js';
import { identityOf } from '../input/fingerprint.js';
import { emptyTally, type InputTally } from '../input/tally.js';
import { firstIndex, groupBy } from '../statistics.js';
import { NumberColumn } from './columns.js';
import { Company } from './company.js';
import { nameRoutes } from './names.js';
import { groupByLabel, NO_ROWS, whereLabel, type Rows } from './rows.js';
import { Table } from './table.js';
import { Tasks } from './tasks.js';
import { judgeRetries } from './verdicts.js';

export interface StoreTally extends InputTally {
  readonly duplicate_spans: number;
}

export function joinedTallies(a: StoreTally, b: StoreTally): StoreTally {
  const joined = Object.entries(a).map(([name, own]: [string, unknown]) => {
    const other = b[name as keyof StoreTally];
    return [
      name,
      Array.isArray(own) ? own.concat(other) : typeof own === 'number' ? own + Number(other) : (own ?? other),
    ];
  });
  return Object.fromEntries(joined) as StoreTally;
}

/**
 * Spans in any order, each kept once. What is appended shows after the next `settle`, which puts it in time order and
 * judges only the calls that it bears on.
 */
export class Store {
  readonly table = new Table();
  readonly #rows = new Map<Kind, Rows>();
  readonly #tasks = new Tasks(this.table);
  readonly #places: Place[] = [];
  readonly #placeOf = new NumberColumn();
  readonly #company = new Company(this.table);
  /** The calls in the order in which they arrived. One whose task has since ended is there again. */
  readonly #arrivals = new NumberColumn();
  #arrived = 0;
  /** The rows that are new since the last settling, those of them that are of tasks, and the routes there were then. */
  #unsettled = { added: [] as number[], tasks: [] as number[], routes: 0 };
  #hasAppended = false;
  #version = 0;
  #duplicates = 0;
  #tally = emptyTally();

  /** Changes whenever an answer may have. */
  get version(): number {
    return this.#version;
  }

  get tally(): StoreTally {
    return { ...this.#tally, unfinished_tasks: this.#tasks.unfinished, duplicate_spans: this.#duplicates };
  }

  rowsOf(kind: Kind): Rows {
    return this.#rows.get(kind) ?? NO_ROWS;
  }

  /** The calls that arrived after the first `seen`, in that order, and how many have arrived in all. */
  arrivalsAfter(seen: number): { rows: Rows; arrived: number } {
    const length = Math.max(0, this.#arrived - seen);
    return {
      rows: Uint32Array.from({ length }, (_, index) => this.#arrivals.at(seen + index)),
      arrived: this.#arrived,
    };
  }

  append({ entries, localTraces }: Batch, place: Place): void {
    const { table } = this;
    this.#hasAppended = true;
    if (entries.length > 0) this.#places.push(place);
    table.add(entries).forEach((added, at) => {
      const row = added >= 0 ? added : (table.rowOf(entries.columns.identity[at] as number) as number);
      // Of two copies, the later is likelier to stay, as when a file is rotated.
      if (added >= 0 || place !== undefined) this.#placeOf.set(row, this.#places.length - 1);
      if (added >= 0) this.#unsettled.added.push(row);
      if (added >= 0 && entries.columns.isTask[at]) this.#unsettled.tasks.push(row);
      if (added < 0 && table.route.at(row).kind === 'call') this.#duplicates += 1;
    });
    for (const trace of localTraces) this.#company.addLocalTrace(trace);
  }

  settle(tally: InputTally = this.#tally): void {
    const { table } = this;
    if (this.#hasAppended || !isDeepStrictEqual(tally, this.#tally)) this.#version += 1;
    this.#tally = tally;
    if (!this.#hasAppended) return;
    this.#hasAppended = false;
    const { added, tasks, routes } = this.#unsettled;
    this.#unsettled = { added: [], tasks: [], routes: table.route.labels.length };

    const renamed = new Set(table.route.labels.length > routes ? nameRoutes(table.route.labels) : []);
    const moved =
      renamed.size > 0 ? whereLabel(this.rowsOf('call'), table.route, (route) => renamed.has(route)) : NO_ROWS;
    const ended = this.#tasks.add(tasks);
    const byKind = groupByLabel(Uint32Array.from(added.splice(0)), table.route, ({ kind }) => kind);
    for (const [kind, rows] of byKind) this.#rows.set(kind, merged(table, this.rowsOf(kind), rows));

    const calls = byKind.get('call') ?? NO_ROWS;
    for (const row of calls) this.#company.addCall(row);
    for (const rows of [calls, ended]) for (const row of rows) this.#arrivals.set(this.#arrived++, row);
    judgeRetries(table, this.rowsOf('call'), [calls, moved, ended]);
    this.#company.disownLocalTraces(this.rowsOf('call'));
  }

  /** Reads them from their files. Undefined for a call whose file is gone, or whose source was read without them. */
  bodiesOf(rows: readonly number[]): (Bodies | undefined)[] {
    const found = new Map<number, Bodies | undefined>();
    for (const [place, own] of groupBy(rows, (row) => this.#placeOf.at(row))) {
      const ids = own.map((row) => this.table.ids(row));
      const bodies = bodiesAt(this.#places[place], ids);
      own.forEach((row, index) => found.set(row, bodies.get(identityOf(ids[index] as Call))));
    }
    return rows.map((row) => found.get(row));
  }
}

/** New calls belong near the end, so little is sorted again. An array's sort gains from the runs that files consist of. */
function merged({ startMs, earlierFirst }: Table, known: Rows, added: Rows): Rows {
  const fromMs = added.reduce((earliest, row) => Math.min(earliest, startMs.at(row)), Infinity);
  const kept = firstIndex(known.length, (index) => startMs.at(known[index] as number) >= fromMs);
  const all = new Uint32Array(known.length + added.length);
  all.set(known);
  all.set(added, known.length);
  all.set(Array.from(all.subarray(kept)).sort(earlierFirst), kept);
  return all;
}
