import { conditionsIn, toolsAndPeriodOf, withoutEndings, type Filter } from '../filter.js';
import type { Kind } from '../input/batch.js';
import { SHARES_SCOPE, TROUBLE } from '../store/marks.js';
import { groupByLabel, marked, NO_ROWS, type Rows } from '../store/rows.js';
import { select } from '../store/selection.js';
import type { Store } from '../store/store.js';
import type { Table, ToolName } from '../store/table.js';

export interface Access {
  readonly store: Store;
  /** Fixed before any question is asked. No answer shows a call outside it. */
  readonly bounds: Filter;
  readonly withBodies: boolean;
}

/** A store as one question sees it. */
export class Traffic implements Access {
  readonly store: Store;
  readonly table: Table;
  readonly bounds: Filter;
  readonly withBodies: boolean;
  readonly filter: Filter;
  #calls: Rows | undefined;
  #judged: Rows | undefined;
  #previous: Int32Array | undefined;
  #troubled: Map<ToolName, Rows> | undefined;

  constructor({ store, bounds, withBodies }: Access, filter: Filter) {
    this.store = store;
    this.table = store.table;
    this.bounds = bounds;
    this.withBodies = withBodies;
    this.filter = filter;
  }

  /** Those that the filter selects. */
  get calls(): Rows {
    return (this.#calls ??= this.selected('call'));
  }

  /** All calls of the chosen tools in the period, from which findings and health come. */
  get judged(): Rows {
    const picksCalls =
      conditionsIn(toolsAndPeriodOf(this.filter)) < conditionsIn(this.filter) ||
      conditionsIn(withoutEndings(this.bounds)) < conditionsIn(this.bounds);
    return (this.#judged ??= picksCalls ? this.whole('call') : this.calls);
  }

  selected(kind: Kind, filter = this.filter): Rows {
    return select(this.table, this.store.rowsOf(kind), this.bounds, filter);
  }

  /** However they ended, and whoever within the bounds made them. */
  whole(kind: Kind): Rows {
    return select(this.table, this.store.rowsOf(kind), withoutEndings(this.bounds), toolsAndPeriodOf(this.filter));
  }

  /** Those from before the period count, since a session lists its tools once, when it begins. */
  listings(): Rows {
    const filters = [withoutEndings(this.bounds), toolsAndPeriodOf(this.filter)].map((filter): Filter => ({
      ...filter,
      sinceMs: undefined,
      tools: undefined,
    }));
    return select(this.table, this.store.rowsOf('listing'), ...filters);
  }

  isInBounds(row: number): boolean {
    return select(this.table, Uint32Array.of(row), this.bounds).length > 0;
  }

  /** The call before it in its scope, whatever the filters. -1 for none. */
  previous(row: number): number {
    return (this.#previous ??= previousCalls(this.store))[row] as number;
  }

  /** Within the bounds, whatever the filter. */
  troubledCallsOf(tool: ToolName): Rows {
    this.#troubled ??= this.byTool(marked(this.table, this.selected('call', {}), TROUBLE));
    return this.#troubled.get(tool) ?? NO_ROWS;
  }

  byTool(rows: Rows): Map<ToolName, Rows> {
    return groupByLabel(rows, this.table.route, ({ name }) => name);
  }

  byServer(rows: Rows): Map<string | null, Rows> {
    return groupByLabel(rows, this.table.route, ({ host }) => host);
  }
}

function previousCalls(store: Store): Int32Array {
  const { table } = store;
  const calls = marked(table, store.rowsOf('call'), SHARES_SCOPE);
  const previous = new Int32Array(table.length).fill(-1);
  const latest = new Int32Array(table.groups.size + 1).fill(-1);
  for (let index = 0; index < calls.length; index++) {
    const row = calls[index] as number;
    const scope = table.scope.at(row);
    previous[row] = latest[scope] as number;
    latest[scope] = row;
  }
  return previous;
}
