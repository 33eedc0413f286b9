import { sumOf } from '../statistics.js';
import { mapPair, type Pair } from './sides.js';

/** One number for each call, and the conversation that the call belongs to. */
export interface Sample {
  readonly values: readonly number[];
  /** Undefined for a call that belongs to none. */
  readonly conversations: readonly (number | undefined)[];
}

/** The two-sided p-value of Fisher's exact test, for samples of ones and zeros. */
export function chanceOfShares(samples: Pair<Sample>): number {
  const inflation = designEffect(samples);
  const [before, after] = mapPair(samples, ({ values }) => ({
    hits: Math.round(sumOf(values, (value) => value) / inflation),
    trials: Math.round(values.length / inflation),
  }));
  return fisherExact(before, after);
}

/** The two-sided p-value of the Mann-Whitney test, by its normal approximation. */
export function chanceOfShift(samples: Pair<Sample>): number {
  const all = new Float64Array([...samples[0].values, ...samples[1].values]).sort();
  const rankOf = new Map<number, number>();
  let variance = 0;
  for (let first = 0, end = 1; first < all.length; first = end++) {
    while (all[end] === all[first]) end += 1;
    // Equal values share their middle rank. Ranks are centred on 0.
    const rank = (first + end - all.length) / 2;
    rankOf.set(all[first] as number, rank);
    variance += ((end - first) * rank ** 2) / (all.length - 1);
  }
  const ranks = mapPair(samples, (sample) => ({
    ...sample,
    values: sample.values.map((value) => rankOf.get(value) ?? 0),
  }));
  const [before, after] = mapPair(ranks, ({ values }) => values.length);
  const varianceOfSum = (designEffect(ranks) * variance * before * after) / all.length;
  return varianceOfSum > 0 ? normalTails(sumOf(ranks[1].values, (rank) => rank) / Math.sqrt(varianceOfSum)) : 1;
}

/**
 * Calls of one conversation resemble each other, so thirty failures in one are less evidence than one in each of thirty.
 * This is how many calls are worth one independent call, after Rao and Scott.
 */
function designEffect(samples: Pair<Sample>): number {
  let [clustered, independent] = [0, 0];
  for (const { values, conversations } of samples) {
    const mean = sumOf(values, (value) => value) / values.length;
    const residuals = new Map<number, number>();
    values.forEach((value, index) => {
      const conversation = conversations[index];
      const squared = (value - mean) ** 2;
      independent += squared / values.length ** 2;
      if (conversation === undefined) clustered += squared / values.length ** 2;
      else residuals.set(conversation, (residuals.get(conversation) ?? 0) + value - mean);
    });
    for (const residual of residuals.values()) clustered += (residual / values.length) ** 2;
  }
  return independent > 0 ? Math.max(1, clustered / independent) : 1;
}

interface Share {
  readonly hits: number;
  readonly trials: number;
}

/** The probability, given the totals, of a split of the hits that is no likelier than the one seen. */
export function fisherExact(before: Share, after: Share): number {
  const hits = before.hits + after.hits;
  const [fewest, most] = [Math.max(0, hits - after.trials), Math.min(hits, before.trials)];
  // The hypergeometric distribution, each term from the last, and as logarithms so that none overflows.
  const logs = [0];
  for (let k = fewest; k < most; k++) {
    const ratio = ((hits - k) * (before.trials - k)) / ((k + 1) * (after.trials - hits + k + 1));
    logs.push((logs.at(-1) as number) + Math.log(ratio));
  }
  const peak = logs.reduce((a, b) => Math.max(a, b));
  const seen = (logs[before.hits - fewest] as number) + 1e-7;
  return sumOf(logs, (log) => (log <= seen ? Math.exp(log - peak) : 0)) / sumOf(logs, (log) => Math.exp(log - peak));
}

/** The area of both tails beyond `z`, from Laplace's continued fraction. It errs only near 0, where it cannot matter. */
export function normalTails(z: number): number {
  const distance = Math.abs(z);
  if (distance === 0) return 1;
  let fraction = distance;
  for (let depth = 100; depth > 0; depth--) fraction = distance + depth / fraction;
  return Math.min(1, (2 * Math.exp(-(distance ** 2) / 2)) / Math.sqrt(2 * Math.PI) / fraction);
}

/** One p-value for two tests of the same change. Two tries double the chance. */
export function eitherOf(chance: number, other: number): number {
  return Math.min(1, 2 * chance, 2 * other);
}

/** Holm's procedure: if nothing has changed, the chance that it keeps any of the tests is at most `alpha`. */
export function beyondChance<Test extends { readonly chance: number }>(tests: readonly Test[], alpha: number): Test[] {
  const sorted = tests.toSorted((a, b) => a.chance - b.chance);
  const firstDoubtful = sorted.findIndex(({ chance }, index) => chance > alpha / (sorted.length - index));
  return firstDoubtful < 0 ? sorted : sorted.slice(0, firstDoubtful);
}
