import { NumberColumn } from './columns.js';
import { ENDS_SESSION, NO_ARGS_HASH, NO_SCOPE, NO_SUCH_TOOL, SHARES_SCOPE } from './marks.js';
import { where, type Rows } from './rows.js';
import type { Table } from './table.js';

/** Keeps up the marks that say where a call stands among the others of its scope and its session. */
export class Company {
  readonly #table: Table;
  /** Each by the number of a group. The rows are one higher, as 0 is none. */
  readonly #someCall = new NumberColumn();
  readonly #latestCall = new NumberColumn();
  readonly #isBegunLocally = new NumberColumn();
  #hasLocalTraces = false;

  constructor(table: Table) {
    this.#table = table;
  }

  addLocalTrace(fingerprint: number): void {
    this.#isBegunLocally.set(this.#table.groups.add(fingerprint), 1);
    this.#hasLocalTraces = true;
  }

  addCall(row: number): void {
    const table = this.#table;
    const [scope, visit] = [table.scope.at(row), table.visit(row)];
    const other = this.#someCall.at(scope) - 1;
    if (other >= 0) for (const own of [row, other]) this.#mark(own, SHARES_SCOPE, true);
    if (scope !== 0) this.#someCall.set(scope, row + 1);

    const latest = this.#latestCall.at(visit) - 1;
    if (visit === 0 || (latest >= 0 && table.earlierFirst(row, latest) < 0)) return;
    if (latest >= 0) this.#mark(latest, ENDS_SESSION, false);
    this.#mark(row, ENDS_SESSION, true);
    this.#latestCall.set(visit, row + 1);
  }

  /**
   * A trace is a scope only if it came from the caller. Older spans also claim one that began with the server's own HTTP
   * span, so a call that is alone in a trace begun by a server span of its own service has no scope.
   */
  disownLocalTraces(calls: Rows): void {
    if (!this.#hasLocalTraces) return;
    const { marks, localTrace } = this.#table;
    for (const row of where(calls, (call) => this.#isBegunLocally.at(localTrace.at(call)))) {
      this.#mark(row, NO_SCOPE, !(marks.at(row) & (SHARES_SCOPE | NO_ARGS_HASH | NO_SUCH_TOOL)));
    }
  }

  #mark(row: number, mark: number, isSet: boolean): void {
    const { marks } = this.#table;
    marks.set(row, isSet ? marks.at(row) | mark : marks.at(row) & ~mark);
  }
}
