import { reasonIn } from '../../failure-kind.js';
import { allows } from '../../filter.js';
import { count, counted, named } from '../../format.js';
import { firstIndex } from '../../statistics.js';
import { LOST } from '../../store/marks.js';
import { between, countMarked, first, groupByLabel, last, marked, whereLabel, type Rows } from '../../store/rows.js';
import type { Table, ToolName } from '../../store/table.js';
import { fisherExact, type Share } from '../chance.js';
import { isOneCallRefused } from '../outage.js';
import type { Traffic } from '../traffic.js';
import { leadingFailure, type Evidence } from './finding.js';

const MIN_FAILURES = 5;
/** A caller's rate of failures must be this many times that of the others. */
const MIN_LEAD = 4;
/** Of a false alarm for any of a server's callers. */
const MAX_CHANCE = 0.01;
/** The calls before and after a caller's failures that count as made at the same time. */
const NEARBY_CALLS = 25;

const ADVICE: Readonly<Record<string, string>> = {
  unauthenticated: "Have that caller's credentials renewed.",
  permission_denied: "Check that caller's scopes and permissions.",
  rate_limited: 'Raise the limit of that caller, or have it slow down.',
};
const OTHER_ADVICE = "Look at what is particular to that caller: its account, its data, and the example's arguments.";

/** Of one server's calls. Each is about a tool, or with none about several. */
export function callerOutages(traffic: Traffic, calls: Rows): [ToolName | undefined, Evidence][] {
  const { table, filter } = traffic;
  if (table.caller.labels.length <= 2) return [];
  const known = whereLabel(calls, table.caller, (caller) => caller);
  const callers = groupByLabel(known, table.caller, (caller = '') => caller);
  const everyone = new Everyone(traffic, known);

  return [...callers].flatMap(([caller, own]) => {
    if (!allows(filter.callers, caller) || countMarked(table, own, LOST) < MIN_FAILURES) return [];
    const check = (rows: Rows): [ToolName | undefined, Evidence][] => {
      const spell = badSpellIn(table, rows);
      if (!spell || isOneCallRefused(table, spell)) return [];
      const lost = marked(table, spell, LOST);
      const tools = [...traffic.byTool(lost).keys()];
      const others = everyone.besides(rows, tools, spell);
      const mine = { hits: lost.length, trials: spell.length };
      if (others.trials === 0 || (MIN_LEAD * others.hits) / others.trials > mine.hits / mine.trials) return [];
      if (fisherExact(mine, others) > MAX_CHANCE / callers.size) return [];

      const { sentence: cause, example } = leadingFailure(table, lost);
      const fate =
        lost.length === spell.length
          ? `its last ${count(lost.length)} calls`
          : `${count(lost.length)} of its ${count(spell.length)} calls`;
      const rest = `other callers in ${count(others.hits)} of ${counted(others.trials, 'call')} around that time`;
      const sentence = `fails for the caller ${named(caller)} in ${fate}, and for ${rest}.${cause}`;
      const reason = reasonIn(table.ending.at(example)) ?? '';
      const advice = Object.hasOwn(ADVICE, reason) ? (ADVICE[reason] as string) : OTHER_ADVICE;
      return [[tools.length === 1 ? tools[0] : undefined, { sentence, advice, rows: lost, example }]];
    };
    const onServer = check(own);
    return onServer.length > 0 ? onServer : [...traffic.byTool(own).values()].flatMap(check);
  });
}

/** The calls since the last that worked, or else all of them if most failed. */
function badSpellIn(table: Table, rows: Rows): Rows | undefined {
  const run = rows.subarray(rows.findLastIndex((row) => !(table.marks.at(row) & LOST)) + 1);
  if (run.length >= MIN_FAILURES) return run;
  return countMarked(table, rows, LOST) >= Math.max(MIN_FAILURES, rows.length / 2) ? rows : undefined;
}

/** Counts by searching, as a general outage gives every caller a bad spell to be checked. */
class Everyone {
  readonly #traffic: Traffic;
  readonly #calls: Rows;
  #byTool: { all: Map<ToolName, Rows>; lost: Map<ToolName, Rows> } | undefined;

  constructor(traffic: Traffic, calls: Rows) {
    this.#traffic = traffic;
    this.#calls = calls;
  }

  /** How the calls of other callers to those tools went, around the time of the spell. */
  besides(own: Rows, tools: readonly ToolName[], spell: Rows): Share {
    const traffic = this.#traffic;
    const { table } = traffic;
    this.#byTool ??= { all: traffic.byTool(this.#calls), lost: traffic.byTool(marked(table, this.#calls, LOST)) };
    const ownByTool = traffic.byTool(own);
    const others = { hits: 0, trials: 0 };
    for (const tool of tools) {
      const [all, lost, mine] = [this.#byTool.all, this.#byTool.lost, ownByTool].map((groups) => groups.get(tool)) as [
        Rows,
        Rows,
        Rows,
      ];
      const timeNear = (row: number, shift: number): number | undefined => {
        const index = firstIndex(all.length, (at) => table.startMs.at(all[at] as number) >= table.startMs.at(row));
        const near = all[index + shift];
        return near === undefined ? undefined : table.startMs.at(near);
      };
      const [fromMs, toMs] = [timeNear(first(spell), -NEARBY_CALLS), timeNear(last(spell), NEARBY_CALLS)];
      const nearby = (rows: Rows): Rows => between(table, rows, fromMs, toMs);
      others.trials += nearby(all).length - nearby(mine).length;
      others.hits += nearby(lost).length - countMarked(table, nearby(mine), LOST);
    }
    return others;
  }
}
