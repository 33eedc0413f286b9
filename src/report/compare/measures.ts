import { isFailure } from '../../methods/outcome.js';
import type { Rows } from '../call-table.js';
import { failureInWords } from '../failure-kind.js';
import { failureOf, rowsByKind, type Failure } from '../failures.js';
import { tokensIn } from '../figures.js';
import { NO_FINGERPRINT } from '../fingerprint.js';
import { count, counted, duration, percent } from '../format.js';
import { countOf, percentile, sortedValues, sumOf } from '../statistics.js';
import type { JudgedCalls } from '../traffic.js';
import { chanceOfShares, chanceOfShift, eitherOf, type Sample } from './chance.js';
import { mapPair, type Pair } from './sides.js';

export const MIN_CALLS_TO_COMPARE = 10;

/** A change matters when the larger figure is at least `ratio` times the smaller, and `difference` more. */
const MATTERS = {
  rate: { ratio: 1.25, difference: 0.02 },
  milliseconds: { ratio: 1.25, difference: 20 },
  tokens: { ratio: 1.25, difference: 100 },
};

/** One test of one tool. */
export interface Trial {
  readonly measure: string;
  readonly before: number;
  readonly after: number;
  readonly chance: number;
  readonly matters: boolean;
  readonly worse: boolean;
  /** Orders the changes: a change in a rate counts its size, and one in cost a quarter of its share, as in health. */
  readonly weight: number;
  /** The rest of a sentence that starts with the tool's name. */
  readonly sentence: string;
  readonly failure?: Failure;
}

export function trialsOf(judged: JudgedCalls, rows: Pair<Rows>): Trial[] {
  const { table, verdicts } = judged;
  const isUnflagged = (row: number): boolean => table.outcome.at(row) === 'ok' && table.failure.at(row) !== undefined;
  const canJudge = mapPair(rows, (side) => countOf(side, (row) => !verdicts.unjudged[row]) >= side.length / 2);
  const trials = [
    rateTrial(judged, rows, 'error_rate', 'fails in', (row) => isFailure(table.outcome.at(row))),
    rateTrial(judged, rows, 'unflagged_errors', 'fails without setting isError in', isUnflagged),
    rateTrial(judged, rows, 'cancelled_rate', 'is cancelled in', (row) => table.outcome.at(row) === 'cancelled'),
    areReadAlike(judged, rows) &&
      rateTrial(judged, rows, 'empty_rate', 'comes back empty in', (row) => table.trouble.at(row) === 'empty'),
    // A release that gives calls a scope reveals retries, and does not cause them.
    canJudge.every(Boolean) && rateTrial(judged, rows, 'retry_rate', 'is retried in', (row) => !!verdicts.retry[row]),
    ...newFailureTrials(judged, rows),
    ...latencyTrials(judged, rows),
    tokenTrial(judged, rows),
  ];
  return trials.filter((trial) => trial !== false);
}

/** To begin or stop withholding a tool's results changes which empty answers are seen, not how many there are. */
function areReadAlike({ table }: JudgedCalls, rows: Pair<Rows>): boolean {
  const [before, after] = mapPair(rows, (side) => {
    const answers = side.filter((row) => table.outcome.at(row) === 'ok' && !table.trouble.at(row));
    return answers.length > 0 ? countOf(answers, (row) => table.unread.at(row)) > answers.length / 2 : undefined;
  });
  return before === undefined || after === undefined || before === after;
}

function rateTrial(
  judged: JudgedCalls,
  rows: Pair<Rows>,
  measure: string,
  verb: string,
  test: (row: number) => boolean,
): Trial | false {
  const hits = mapPair(rows, (side) => countOf(side, test));
  if (hits[0] + hits[1] === 0) return false;
  const [before, after] = [hits[0] / rows[0].length, hits[1] / rows[1].length];
  const trial = trialOf(measure, [before, after], 'rate', chanceOfShares(samplesOf(judged, rows, test)));
  const sentence = `${verb} ${percent(after)} of calls, ${after > before ? 'up' : 'down'} from ${percent(before)}.`;
  // The report gives this one as a count.
  return { ...trial, ...(measure === 'unflagged_errors' && { before: hits[0], after: hits[1] }), sentence };
}

function newFailureTrials(judged: JudgedCalls, rows: Pair<Rows>): Trial[] {
  const { table } = judged;
  const [before, after] = mapPair(rows, (side) => rowsByKind(table, side));
  // Spans without outlines name their kinds otherwise, so every kind with one would look new beside them.
  const withoutOutline = new Set(
    [...before.values()].map((ofKind) => failureOf(table, ofKind)).flatMap((old) => (old.outline ? [] : old.outcome)),
  );
  return [...after].flatMap(([kind, ofKind]) => {
    const failure = failureOf(table, ofKind);
    const share = failure.count / rows[1].length;
    if (before.has(kind) || share < MATTERS.rate.difference) return [];
    if (failure.outline !== null && withoutOutline.has(failure.outcome)) return [];
    const members = new Set(ofKind);
    const chance = chanceOfShares(samplesOf(judged, rows, (row) => members.has(row)));
    const sentence = `fails in a new way, in ${counted(failure.count, 'call')}: ${failureInWords(failure)}.`;
    return { ...trialOf('failures', [0, share], 'rate', chance), after: failure.count, sentence, failure };
  });
}

function latencyTrials(judged: JudgedCalls, rows: Pair<Rows>): Trial[] {
  const durationOf = (row: number): number => judged.table.durationMs(row);
  const sorted = mapPair(rows, (side) => sortedValues(side, durationOf));
  const trial = (rank: number, chance: number): Trial => {
    const [before, after] = mapPair(sorted, (values) => percentile(values, rank) ?? 0);
    const change = `its p${rank} went from ${duration(before)} to ${duration(after)}`;
    const sentence = `is ${after > before ? 'slower' : 'faster'}: ${change}.`;
    return { ...trialOf(`p${rank}_ms`, [before, after], 'milliseconds', chance), sentence };
  };
  return [
    trial(50, chanceOfShift(samplesOf(judged, rows, durationOf))),
    trial(95, chanceOfTail(judged, rows, durationOf)),
  ];
}

function tokenTrial(judged: JudgedCalls, rows: Pair<Rows>): Trial | false {
  const { table } = judged;
  // Beside spans that have only the size of the whole response, the size of the text would look like a saving.
  const hasText = rows.every((side) => side.some((row) => !Number.isNaN(table.textBytes.at(row))));
  const sizeOf = (row: number): number => (hasText ? table.contextBytes(row) : table.responseBytes.at(row));
  const sized = mapPair(rows, (side) => side.filter((row) => !Number.isNaN(sizeOf(row))));
  if (sized.some((side) => side.length < MIN_CALLS_TO_COMPARE)) return false;
  const [before, after] = mapPair(sized, (side) => tokensIn(sumOf(side, sizeOf) / side.length));
  const chance = eitherOf(chanceOfShift(samplesOf(judged, sized, sizeOf)), chanceOfTail(judged, sized, sizeOf));
  const sentence = `returns about ${count(after)} tokens a call, ${after > before ? 'up' : 'down'} from ${count(before)}.`;
  return { ...trialOf('mean_estimated_tokens', [before, after], 'tokens', chance), sentence };
}

/** A few huge values hardly move the ranks. They show in how the top twentieth of all calls is shared between the sides. */
function chanceOfTail(judged: JudgedCalls, rows: Pair<Rows>, valueOf: (row: number) => number): number {
  const edge = percentile(sortedValues(rows[0].concat(rows[1]), valueOf), 95) ?? 0;
  // Many calls may have just that value.
  return eitherOf(
    chanceOfShares(samplesOf(judged, rows, (row) => valueOf(row) > edge)),
    chanceOfShares(samplesOf(judged, rows, (row) => valueOf(row) >= edge)),
  );
}

function trialOf(
  measure: string,
  [before, after]: Pair<number>,
  unit: keyof typeof MATTERS,
  chance: number,
): Omit<Trial, 'sentence'> {
  const [smaller, larger] = [Math.min(before, after), Math.max(before, after)];
  const { ratio, difference } = MATTERS[unit];
  const matters = larger >= ratio * smaller && larger - smaller >= difference;
  const weight = unit === 'rate' ? larger - smaller : 0.25 * (1 - smaller / larger);
  return { measure, before, after, chance, matters, worse: after > before, weight };
}

function samplesOf({ table }: JudgedCalls, rows: Pair<Rows>, valueOf: (row: number) => number | boolean): Pair<Sample> {
  return mapPair(rows, (side) => ({
    values: side.map((row) => Number(valueOf(row))),
    conversations: side.map((row) => (table.scope.at(row) === NO_FINGERPRINT ? undefined : table.scope.at(row))),
  }));
}
