import { sumOf } from '../statistics.js';

export interface Share {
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

/** The probability of that many hits or more, if each trial is one at the given rate, which is above 0. */
export function chanceOfAtLeast(hits: number, trials: number, rate: number): number {
  let log = trials * Math.log(1 - rate);
  let fewer = 0;
  for (let k = 0; k < hits; k++) {
    fewer += Math.exp(log);
    log += Math.log(((trials - k) * rate) / ((k + 1) * (1 - rate)));
  }
  return Math.max(0, 1 - fewer);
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
