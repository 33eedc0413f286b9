import type { Call } from '../call.js';
import { groupBy } from '../statistics.js';
import type { Table } from './table.js';

interface TaskSpan {
  readonly row: number;
  /** As it was read, before any end was joined to it. */
  readonly span: Call;
}

const isEnd = ({ span }: TaskSpan): boolean => span.method !== 'tools/call';

/** Gives each call that was answered with a task the outcome and the end of that task, once that is among the spans. */
export class Tasks {
  readonly #table: Table;
  readonly #byId = new Map<string | undefined, TaskSpan[]>();
  readonly #unfinished = new Set<number>();

  constructor(table: Table) {
    this.#table = table;
  }

  get unfinished(): number {
    return this.#unfinished.size;
  }

  /** Takes new rows that have a task's id. Returns the earlier calls whose ends have changed. */
  add(rows: readonly number[]): number[] {
    const added = rows.map((row) => ({ row, span: this.#table.call(row) }));
    const isNew = new Set(rows);
    return [...groupBy(added, ({ span }) => span.taskId)].flatMap(([id, own]) => {
      const all = own.concat(this.#byId.get(id) ?? []);
      this.#byId.set(id, all);
      return [...endsOf(all)].flatMap(([call, ends]) =>
        this.#join(call, ends) && !isNew.has(call.row) ? call.row : [],
      );
    });
  }

  #join({ row, span: call }: TaskSpan, ends: readonly Call[]): boolean {
    const table = this.#table;
    // A status may say that a task is over before its result says how it went.
    const [{ endMs } = call, end = call] = [ends[0], ends.at(-1)];
    if (ends.length === 0) this.#unfinished.add(row);
    else this.#unfinished.delete(row);
    const { repeat, retry, continuation, argumentsTruncated, resultTruncated, invalidFields, undeclaredFields } = call;
    const own = { repeat, retry, continuation, argumentsTruncated, resultTruncated, invalidFields, undeclaredFields };
    const before = [table.ending.at(row), table.endMs.at(row)];
    table.setEnd(row, {
      ...end,
      ...own,
      endMs: Math.max(call.startMs, endMs),
      responseBytes: end.responseBytes ?? call.responseBytes,
    });
    return before[0] !== table.ending.at(row) || before[1] !== table.endMs.at(row);
  }
}

/** For the spans of one task id: the ends of each call, the earliest first. */
function endsOf(spans: readonly TaskSpan[]): Map<TaskSpan, Call[]> {
  const timeOf = (one: TaskSpan): number => (isEnd(one) ? one.span.endMs : one.span.startMs);
  const ends = new Map<TaskSpan, Call[]>();
  const latestIn = new Map<string, TaskSpan>();
  let latest: TaskSpan | undefined;
  for (const one of spans.toSorted((a, b) => timeOf(a) - timeOf(b) || Number(isEnd(a)) - Number(isEnd(b)))) {
    // A server that numbers its tasks repeats their ids in each process, yet a task may end in another session.
    const session = JSON.stringify([one.span.sessionId, one.span.serverName]);
    if (isEnd(one)) {
      const call = latestIn.get(session) ?? latest;
      if (call) ends.get(call)?.push(one.span);
    } else {
      latestIn.set(session, (latest = one));
      ends.set(one, []);
    }
  }
  return ends;
}
