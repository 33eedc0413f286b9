import { firstIndex } from '../../statistics.js';
import { SHARES_SCOPE } from '../../store/marks.js';
import { numbersOf } from '../../store/rows.js';
import { fisherExact, normalTails } from '../chance.js';
import { mapPair, type Calls, type Pair } from './sides.js';

/** Ranks cost a sort. With this many calls a side, any shift that matters is far beyond chance already. */
const MOST_RANKED = 2_000;

/** One number for each call, and the calls' conversations, numbered from 1. 0 is none. */
export interface Sample {
  readonly values: Float64Array;
  readonly conversations: Uint32Array;
}

/** `numbers` has a zero for each group of the table, and is left so. A call that is alone in its scope needs none. */
export function conversationsOf({ table, rows }: Calls, numbers: Uint32Array): Uint32Array {
  const scopes: number[] = [];
  const conversations = numbersOf(rows, (row) => {
    const scope = table.marks.at(row) & SHARES_SCOPE && table.scope.at(row);
    return scope && (numbers[scope] ||= scopes.push(scope));
  });
  for (const scope of scopes) numbers[scope] = 0;
  return conversations;
}

/** The two-sided p-value of Fisher's exact test, for samples of ones and zeros. */
export function chanceOfShares(samples: Pair<Sample>): number {
  const inflation = designEffect(samples);
  const [before, after] = mapPair(samples, ({ values }) => ({
    hits: Math.round(totalOf(values) / inflation),
    trials: Math.round(values.length / inflation),
  }));
  return fisherExact(before, after);
}

/** The two-sided p-value of the Mann-Whitney test, by its normal approximation. */
export function chanceOfShift(whole: Pair<Sample>): number {
  const samples = mapPair(whole, thinned);
  const all = joined(mapPair(samples, ({ values }) => values)).sort();
  // Equal values share their middle rank. Ranks are centred on 0.
  const rankOf = (value: number): number => {
    const first = firstIndex(all.length, (index) => (all[index] as number) >= value);
    return (first + firstIndex(all.length, (index) => (all[index] as number) > value) - all.length) / 2;
  };
  const ranks = mapPair(samples, (sample) => ({ ...sample, values: sample.values.map(rankOf) }));
  const [before, after] = mapPair(ranks, ({ values }) => values);
  const variance = totalOf(joined([before, after]).map((rank) => rank ** 2)) / (all.length - 1);
  const varianceOfSum = (designEffect(ranks) * variance * before.length * after.length) / all.length;
  return varianceOfSum > 0 ? normalTails(totalOf(after) / Math.sqrt(varianceOfSum)) : 1;
}

export function joined([before, after]: Pair<Float64Array>): Float64Array {
  const all = new Float64Array(before.length + after.length);
  all.set(before);
  all.set(after, before.length);
  return all;
}

export function totalOf(values: Float64Array): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index] as number;
  return total;
}

/** Calls spread evenly over the side's time. */
function thinned(sample: Sample): Sample {
  const { values, conversations } = sample;
  if (values.length <= MOST_RANKED) return sample;
  const indexes = Array.from({ length: MOST_RANKED }, (_, index) => Math.floor((index * values.length) / MOST_RANKED));
  return {
    values: Float64Array.from(indexes, (index) => values[index] as number),
    conversations: Uint32Array.from(indexes, (index) => conversations[index] as number),
  };
}

/**
 * Calls of one conversation resemble each other, so thirty failures in one are less evidence than one in each of thirty.
 * This is how many calls are worth one independent call, after Rao and Scott.
 */
function designEffect(samples: Pair<Sample>): number {
  let [clustered, independent] = [0, 0];
  for (const { values, conversations } of samples) {
    const mean = totalOf(values) / values.length;
    const residuals: number[] = [];
    for (let index = 0; index < values.length; index++) {
      const residual = ((values[index] as number) - mean) / values.length;
      const conversation = conversations[index] as number;
      independent += residual * residual;
      if (conversation === 0) clustered += residual * residual;
      else residuals[conversation - 1] = (residuals[conversation - 1] ?? 0) + residual;
    }
    residuals.forEach((residual) => (clustered += residual * residual));
  }
  return independent > 0 ? Math.max(1, clustered / independent) : 1;
}
