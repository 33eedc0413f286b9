import { failureDetailsOf, failureInWords } from '../../failure-kind.js';
import { bytes, count, counted, duration, percent } from '../../format.js';
import { percentile } from '../../statistics.js';
import * as mark from '../../store/marks.js';
import { countMarked, last, valuesOf, where, whereLabel } from '../../store/rows.js';
import type { Table } from '../../store/table.js';
import { eitherOf } from '../chance.js';
import { failureOf, kindOfEnding, rowsByKind, type Failure } from '../failures.js';
import { tokensIn } from '../figures.js';
import { mapPair, type Calls, type Pair } from './sides.js';
import { chanceOfShares, chanceOfShift, conversationsOf, joined, totalOf, type Sample } from './tests.js';

export const MIN_CALLS_TO_COMPARE = 10;

/** Less than a microsecond or a byte, by which two values differ at least. */
const FINEST_STEP = 1e-4;

/** A change matters when the larger figure is at least `ratio` times the smaller, and `difference` more. */
const MATTERS = {
  rate: { ratio: 1.25, difference: 0.02 },
  milliseconds: { ratio: 1.25, difference: 20 },
  tokens: { ratio: 1.25, difference: 100 },
  bytes: { ratio: 1.25, difference: 400 },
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

type Sides = Pair<Calls & Pick<Sample, 'conversations'>>;

/** `scratch` has a zero for each group of the larger table, and is left so. */
export function trialsOf(calls: Pair<Calls>, scratch: Uint32Array): Trial[] {
  const withConversations = (own: Pair<Calls>): Sides =>
    mapPair(own, (side) => ({ ...side, conversations: conversationsOf(side, scratch) }));
  const sides = withConversations(calls);
  const canJudge = sides.every(({ table, rows }) => countMarked(table, rows, mark.UNJUDGED) <= rows.length / 2);
  const trials = [
    rateTrial(sides, 'error_rate', 'fails in', mark.ERROR),
    rateTrial(sides, 'unflagged_errors', 'fails without setting isError in', mark.UNFLAGGED),
    rateTrial(sides, 'cancelled_rate', 'is cancelled in', mark.CANCELLED),
    areReadAlike(sides) && rateTrial(sides, 'empty_rate', 'comes back empty in', mark.EMPTY),
    // A release that gives calls a scope reveals retries, and does not cause them.
    canJudge && rateTrial(sides, 'retry_rate', 'is retried in', mark.RETRY),
    ...failureTrials(sides),
    ...latencyTrials(sides),
    tokenTrial(calls, withConversations),
  ];
  return trials.filter((trial) => trial !== false);
}

/** A definition's size is known exactly, so chance has no part in it. */
export function schemaTrial([before, after]: Pair<number>): Trial {
  const sentence = `has a ${after > before ? 'larger' : 'smaller'} definition: it went from ${bytes(before)} to ${bytes(after)}, in every listing.`;
  return { ...trialOf('schema_bytes', [before, after], 'bytes', 0), sentence };
}

/** To begin or stop withholding a tool's results changes which empty answers are seen, not how many there are. */
function areReadAlike(sides: Sides): boolean {
  const [before, after] = mapPair(sides, ({ table, rows }) => {
    const answers = whereLabel(rows, table.ending, ({ outcome, marks }) => outcome === 'ok' && !(marks & mark.TROUBLE));
    return answers.length > 0 ? countMarked(table, answers, mark.UNREAD) > answers.length / 2 : undefined;
  });
  return before === undefined || after === undefined || before === after;
}

function rateTrial(sides: Sides, measure: string, verb: string, wanted: number): Trial | false {
  const hits = mapPair(sides, ({ table, rows }) => countMarked(table, rows, wanted));
  if (hits[0] + hits[1] === 0) return false;
  const [before, after] = mapPair(sides, ({ rows }, index) => hits[index] / rows.length);
  const chance = chanceOfShares(samplesOf(sides, ({ marks }, row) => (marks.at(row) & wanted ? 1 : 0)));
  const sentence = `${verb} ${percent(after)} of calls, ${after > before ? 'up' : 'down'} from ${percent(before)}.`;
  // The report gives this one as a count.
  const counts = measure === 'unflagged_errors' && { before: hits[0], after: hits[1] };
  return { ...trialOf(measure, [before, after], 'rate', chance), ...counts, sentence };
}

/** The kinds of failure that only one side has. */
function failureTrials(sides: Sides): Trial[] {
  const kinds = mapPair(sides, ({ table, rows }) => rowsByKind(table, rows));
  const onlyOn = (own: 0 | 1, other: 0 | 1): Trial[] => {
    // Spans without outlines name their kinds otherwise, so beside them every kind would seem to have come or gone.
    const others = [...kinds[other].values()].map((rows) => failureDetailsOf(sides[other].table.ending.at(last(rows))));
    const withoutOutline = new Set(others.flatMap(({ outline, outcome }) => (outline ? [] : outcome)));
    const withOutline = new Set(others.flatMap(({ outline, outcome }) => (outline ? outcome : [])));
    const isNew = own === 1;
    return [...kinds[own]].flatMap(([kind, ofKind]) => {
      const share = ofKind.length / sides[own].rows.length;
      if (kinds[other].has(kind) || share < MATTERS.rate.difference) return [];
      const failure = failureOf(sides[own].table, ofKind);
      if (failure.outline === null ? !isNew && withOutline.has(failure.outcome) : withoutOutline.has(failure.outcome))
        return [];
      const isOfKind = ({ marks, ending }: Table, row: number): number =>
        marks.at(row) & mark.FAILED && kindOfEnding(ending.at(row)) === kind ? 1 : 0;
      const calls = counted(failure.count, 'call');
      const how = isNew ? `fails in a new way, in ${calls}` : `no longer fails as it did in ${calls}`;
      const chance = chanceOfShares(samplesOf(sides, isOfKind));
      return {
        ...trialOf('failures', isNew ? [0, share] : [share, 0], 'rate', chance),
        [isNew ? 'after' : 'before']: failure.count,
        sentence: `${how}: ${failureInWords(failure)}.`,
        failure,
      };
    });
  };
  return [...onlyOn(1, 0), ...onlyOn(0, 1)];
}

function latencyTrials(sides: Sides): Trial[] {
  const samples = samplesOf(sides, (table, row) => table.durationMs(row));
  const copies = mapPair(samples, ({ values }) => values.slice());
  const trial = (rank: number, chance: number): Trial => {
    const [before, after] = mapPair(copies, (values) => percentile(values, rank) ?? 0);
    const change = `its p${rank} went from ${duration(before)} to ${duration(after)}`;
    const sentence = `is ${after > before ? 'slower' : 'faster'}: ${change}.`;
    return { ...trialOf(`p${rank}_ms`, [before, after], 'milliseconds', chance), sentence };
  };
  return [trial(50, chanceOfShift(samples)), trial(95, chanceOfTail(samples))];
}

function tokenTrial(calls: Pair<Calls>, withConversations: (calls: Pair<Calls>) => Sides): Trial | false {
  // Beside spans that have only the size of the whole response, the size of the text would look like a saving.
  const hasText = calls.every(({ table, rows }) => rows.some((row) => !Number.isNaN(table.textBytes.at(row))));
  const sizeOf = (table: Table, row: number): number =>
    hasText ? table.contextBytes(row) : table.responseBytes.at(row);
  const sized = mapPair(calls, ({ table, rows }) => ({
    table,
    rows: where(rows, (row) => !Number.isNaN(sizeOf(table, row))),
  }));
  if (sized.some(({ rows }) => rows.length < MIN_CALLS_TO_COMPARE)) return false;
  const samples = samplesOf(withConversations(sized), sizeOf);
  const [before, after] = mapPair(samples, ({ values }) => tokensIn(totalOf(values) / values.length));
  const chance = eitherOf(chanceOfShift(samples), chanceOfTail(samples));
  const sentence = `returns about ${count(after)} tokens a call, ${after > before ? 'up' : 'down'} from ${count(before)}.`;
  return { ...trialOf('mean_estimated_tokens', [before, after], 'tokens', chance), sentence };
}

/** A few huge values hardly move the ranks. They show in how the top twentieth of all calls is shared between the sides. */
function chanceOfTail(samples: Pair<Sample>): number {
  const edge = percentile(joined(mapPair(samples, ({ values }) => values)), 95) ?? 0;
  const chanceFrom = (least: number): number =>
    chanceOfShares(mapPair(samples, (sample) => ({ ...sample, values: onesFrom(sample.values, least) })));
  // Many calls may have just that value.
  return eitherOf(chanceFrom(edge), chanceFrom(edge + FINEST_STEP));
}

function onesFrom(values: Float64Array, least: number): Float64Array {
  const ones = new Float64Array(values.length);
  for (let index = 0; index < values.length; index++) if ((values[index] as number) >= least) ones[index] = 1;
  return ones;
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

function samplesOf(sides: Sides, valueOf: (table: Table, row: number) => number): Pair<Sample> {
  return mapPair(sides, ({ table, rows, conversations }) => ({
    values: valuesOf(rows, (row) => valueOf(table, row)),
    conversations,
  }));
}
