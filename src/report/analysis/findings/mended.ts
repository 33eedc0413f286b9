import { releaseOf } from '../../call.js';
import { count, counted } from '../../format.js';
import { compareText, groupBy, sumOf } from '../../statistics.js';
import { LOST } from '../../store/marks.js';
import { between, countMarked, groupByLabel, last, valuesOf, whereLabel, type Rows } from '../../store/rows.js';
import type { Table } from '../../store/table.js';
import { MIN_CALLS_TO_COMPARE } from '../compare/measures.js';
import { mapPair, type Pair } from '../compare/sides.js';
import { chanceOfShares, conversationsOf, totalOf } from '../compare/tests.js';
import { kindOfEnding } from '../failures.js';
import type { Release } from '../releases.js';
import type { Evidence } from './finding.js';

const MAX_CHANCE = 0.05;
/** Of the earlier rate. Most findings fail this test, which takes no pass over the calls. */
const MOST_LEFT = 0.8;

/** Tells the findings that still hold from those that a later release has mended. */
export class Mending {
  readonly #table: Table;
  /** For each server, in the order in which they last took over, so that a rollback makes an old one the newest. */
  readonly #releases: Map<string | null, string[]>;
  readonly #callsByRelease = new WeakMap<Rows, Map<string | undefined, Rows>>();
  #scratch: Uint32Array | undefined;
  #isHit: Uint8Array | undefined;

  constructor(table: Table, releases: readonly Release[]) {
    const tookOver = ({ from, rollbacks }: Release): string => rollbacks.at(-1) ?? from;
    const inOrder = releases.toSorted((a, b) => compareText(tookOver(a), tookOver(b)));
    const byServer = [...groupBy(inOrder, ({ server }) => server)];
    this.#table = table;
    this.#releases = new Map(byServer.map(([server, own]) => [server, own.map(({ release }) => release)]));
  }

  /** What `check` finds in some calls to a server, as it stands in that server's newest releases. */
  check(server: string | null, calls: Rows, check: (calls: Rows) => Evidence | undefined): Evidence | undefined {
    const table = this.#table;
    const [whole, releases = []] = [check(calls), this.#releases.get(server)];
    if (!whole || releases.length < 2) return whole;
    const hits = leadingRows(table, whole);
    const hitsOf = groupByLabel(hits, table.route, releaseOf);
    // A call that names no release may have been to the newest.
    if (hitsOf.has(undefined)) return whole;
    const lastShowing = releases.findLastIndex((release) => hitsOf.has(release));
    const callsOf = this.#callsByRelease.get(calls) ?? groupByLabel(calls, table.route, releaseOf);
    this.#callsByRelease.set(calls, callsOf);
    let note: string | undefined;

    // First the releases that never showed it, and then with the last that did, where it may have become rare.
    for (const start of [lastShowing + 1, lastShowing]) {
      const [since, isGone] = [releases[start], start > lastShowing];
      const newer = new Set<string | undefined>(releases.slice(start));
      const [newHits, newCalls] = mapPair([hitsOf, callsOf], (rows) =>
        sumOf([...newer], (own) => rows.get(own)?.length ?? 0),
      );
      const [before, after] = [(hits.length - newHits) / (calls.length - newCalls), newHits / newCalls];
      if (since === undefined || !(after < MOST_LEFT * before)) continue;
      // Where an older release still serves and still fails, few calls come after its last failure.
      const afterwards = between(table, calls, table.startMs.at(last(olderThan(table, hits, newer))));
      const later = whereLabel(afterwards, table.route, (route) => newer.has(releaseOf(route)));
      if (later.length < MIN_CALLS_TO_COMPARE || !this.#hasFallen([olderThan(table, calls, newer), later], hits)) {
        if (isGone && later.length > 0)
          note = `Too few calls since ${since} (${count(later.length)}) to tell if it is gone.`;
        continue;
      }
      const now = check(later);
      if (now) return isGone ? { ...now, preface: `Since ${since}:` } : { ...whole, note };
      return {
        ...whole,
        mendedIn: since,
        preface: `${isGone ? 'Not seen' : 'Less frequent'} since ${since}:`,
        advice: `The ${counted(later.length, 'call')} since then ${isGone ? 'do not show it' : 'raise no such finding'}. Change nothing, unless an earlier release is still in use.`,
      };
    }
    return { ...whole, note };
  }

  #hasFallen(sides: Pair<Rows>, hits: Rows): boolean {
    const table = this.#table;
    const scratch = (this.#scratch ??= new Uint32Array(table.groups.size + 1));
    const isHit = (this.#isHit ??= new Uint8Array(table.length));
    for (const row of hits) isHit[row] = 1;
    const values = mapPair(sides, (rows) => valuesOf(rows, (row) => isHit[row] as number));
    for (const row of hits) isHit[row] = 0;
    const [before, after] = mapPair(values, (own) => totalOf(own) / own.length);
    if (after >= before) return false;
    const samples = mapPair(sides, (rows, index) => ({
      values: values[index],
      conversations: conversationsOf({ table, rows }, scratch),
    }));
    return chanceOfShares(samples) <= MAX_CHANCE;
  }
}

function olderThan(table: Table, calls: Rows, newer: ReadonlySet<string | undefined>): Rows {
  return whereLabel(calls, table.route, (route) => !newer.has(releaseOf(route)));
}

/** Advice on failures is about those like the example, which a release may mend while others go on. */
function leadingRows(table: Table, { rows, example }: Evidence): Rows {
  if (example === undefined || countMarked(table, rows, LOST) < rows.length) return rows;
  const shown = table.ending.at(example);
  return whereLabel(
    rows,
    table.ending,
    (ending) => kindOfEnding(ending) === kindOfEnding(shown) && ending.toolOutline === shown.toolOutline,
  );
}
