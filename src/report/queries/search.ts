import { listedCall, type ListedCall } from '../analysis/call-json.js';
import { cursorAt, indexOf, type Position } from '../analysis/cursor.js';
import { Narrowed } from '../analysis/narrowed.js';
import { lastCallsOf } from '../analysis/sessions.js';
import type { Traffic } from '../analysis/traffic.js';
import { bytes, duration, printable } from '../format.js';
import { textsIn } from '../input/span.js';
import type { LabelColumn } from '../store/columns.js';
import { FAILED } from '../store/marks.js';
import { where } from '../store/rows.js';
import type { Table } from '../store/table.js';
import { ENDED_ON_FAILURE, FACTS, factsOf, hasWords, timeInFull, wordsIn, type Facts } from '../view/call-words.js';

/** Other words cannot be in a time or a figure, which are slow to write out for every call. */
const PART_OF_TIME = /^(?!.*\d{5})[\d:.-]+$/;
const PART_OF_FIGURE = /^(?:[\d.,]{1,6}|[bdhikmns]{1,3})$/;
/** Words that the packed ids have only because they are JSON, or have in another form. */
const PART_OF_JSON = /^(?:n?u?l{0,2})$|[[\]",\\]/;

/** Bodies are read from their files, so one answer covers only as many as can be read in this time. */
const BODY_SEARCH_MS = 400;
const BODIES_AT_ONCE = 500;
const AROUND_MATCH = 40;

type Test = (row: number) => boolean;

/** Selects the calls whose facts have all the words. */
export function callsWith(traffic: Traffic, search = ''): Traffic {
  const found = wordsIn(search).reduce((rows, word) => where(rows, hasWord(traffic.table, word)), traffic.calls);
  return new Narrowed(traffic, found);
}

/** Selects the calls of the sessions that have each word in some call. */
export function sessionsWith(traffic: Traffic, search = ''): Traffic {
  const { table } = traffic;
  const found = wordsIn(search).reduce((rows, word) => {
    const [test, hasIt] = [hasWord(table, word), new Uint8Array(table.groups.size + 1)];
    const lastCalls = ENDED_ON_FAILURE.includes(word) ? lastCallsOf(table, traffic.selected('call', {})) : undefined;
    const endedSo = (visit: number): unknown => lastCalls && table.marks.at(lastCalls[visit] as number) & FAILED;
    for (const row of rows) {
      const visit = table.visit(row);
      if (!hasIt[visit] && (endedSo(visit) || test(row))) hasIt[visit] = 1;
    }
    return where(rows, (row) => hasIt[table.visit(row)]);
  }, traffic.calls);
  return new Narrowed(traffic, found);
}

function hasWord(table: Table, word: string): Test {
  const shared = <Label>(column: LabelColumn<Label>, facts: (call: ListedCall) => Facts): Test => {
    const verdicts = new Int8Array(column.labels.length);
    const judge = (row: number): number =>
      hasWords(Object.values(facts(listedCall(table.call(row)))), [word]) ? 1 : -1;
    return (row) => (verdicts[column.codes.at(row)] ||= judge(row)) > 0;
  };
  const written = (valueAt: (row: number) => number, write: (value: number) => string): Test => {
    const verdicts = new Map<number, boolean>();
    return (row) => {
      const value = valueAt(row);
      if (!verdicts.has(value)) verdicts.set(value, !Number.isNaN(value) && hasWords([write(value)], [word]));
      return verdicts.get(value) as boolean;
    };
  };
  const tests: Test[] = [
    shared(table.route, FACTS.route),
    shared(table.ending, FACTS.ending),
    shared(table.caller, FACTS.caller),
    PART_OF_JSON.test(word)
      ? (row) => hasWords(Object.values(table.ids(row)), [word])
      : (row) => table.packedIds(row).toLowerCase().includes(word),
  ];
  if (PART_OF_FIGURE.test(word)) {
    tests.push(
      written((row) => coarse(table.durationMs(row)), duration),
      written((row) => table.responseBytes.at(row), bytes),
    );
  }
  if (PART_OF_TIME.test(word)) tests.push(hasInTime(table, word));
  return (row) => tests.some((test) => test(row));
}

/** Makes one of the many durations that are written alike. No rounding tips between two such steps. */
function coarse(ms: number): number {
  const microseconds = Math.round(ms * 1000);
  const pastStep = microseconds % (ms < 100 ? 5 : 500);
  return (microseconds - pastStep + Math.sign(pastStep)) / 1000;
}

/** Rows come in the order of time, so most are in the same minute as the one before. */
function hasInTime(table: Table, word: string): Test {
  let minute = { startMs: NaN, text: '' };
  return (row) => {
    const timeMs = Math.trunc(table.startMs.at(row));
    const ms = timeMs % 60_000;
    if (minute.startMs !== timeMs - ms)
      minute = { startMs: timeMs - ms, text: timeInFull(table.time(row)).slice(0, -6) };
    const digits = String(ms).padStart(5, '0');
    return `${minute.text}${digits.slice(0, 2)}.${digits.slice(2)}`.includes(word);
  };
}

export interface BodyMatches {
  /** Those that match only by their bodies, the newest first. `match` is the text around one of the words. */
  readonly calls: readonly (ListedCall & { readonly match: string })[];
  /** How many older calls are yet to be searched. */
  readonly unsearched: number;
  readonly next_cursor: string | null;
}

export function searchBodies(traffic: Traffic, search: string, size: number, before?: Position): BodyMatches {
  const { store, table, calls, withBodies } = traffic;
  const [words, untilMs] = [wordsIn(search), performance.now() + BODY_SEARCH_MS];
  const found: BodyMatches['calls'][number][] = [];
  let left = !withBodies ? 0 : before ? indexOf(table, calls, before) : calls.length;
  while (left > 0 && found.length < size && performance.now() < untilMs) {
    const rows = [...calls.subarray(Math.max(0, left - BODIES_AT_ONCE), left)].reverse();
    for (const bodies of store.bodiesOf(rows)) {
      if (found.length === size) break;
      const row = calls[--left] as number;
      const text = printable([bodies?.arguments, bodies?.result, ...textsIn(bodies?.recordIds)].join(' '));
      const lowerCase = text.toLowerCase();
      if (!words.some((word) => lowerCase.includes(word))) continue;
      const call = listedCall(table.call(row));
      const [word, ...others] = words.filter((own) => !hasWords(Object.values(factsOf(call)), [own]));
      if (word === undefined || !hasWords([text], [word, ...others])) continue;
      found.push({ ...call, match: around(text, lowerCase.indexOf(word), word.length) });
    }
  }
  return { calls: found, unsearched: left, next_cursor: left > 0 ? cursorAt(table, calls[left] as number) : null };
}

function around(text: string, at: number, length: number): string {
  const [start, end] = [Math.max(0, at - AROUND_MATCH), at + length + AROUND_MATCH];
  return `${start > 0 ? '…' : ''}${text.slice(start, end).toWellFormed()}${end < text.length ? '…' : ''}`;
}
