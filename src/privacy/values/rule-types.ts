import type { Marker, Range } from '../markers.js';

/** A shape that is masked wherever it stands in a string. */
export interface ValueRule {
  readonly name: string;
  readonly description: string;
  readonly marker: Marker;
  /** A cheap test that every match passes. */
  readonly hint: RegExp;
  /** Global. Repeats are bounded or start at a boundary, so none backtracks badly. */
  readonly pattern: RegExp;
  /** Which parts to mask, where a checksum or the context decides. Without it, the whole match. */
  readonly confirm?: (match: RegExpExecArray) => Range[];
  /** Whether dates, UUIDs and hex ids are hidden from the pattern, as their digits would fool it. */
  readonly sparesIds?: true;
  /** The nearest RE2 pattern, for the Collector, which has neither lookaround nor checksums. */
  readonly portable: string;
  /** A function, so that nothing shaped like a credential stands in the source. */
  readonly examples: () => RuleExamples;
}

export interface RuleExamples {
  /** Text that the rule matches, and the part of it that must go (by default all of it). */
  readonly masked: readonly (readonly [text: string, gone?: string])[];
  readonly kept: readonly string[];
}

export function wholeMatch(match: RegExpExecArray): Range[] {
  return [[match.index, match.index + match[0].length]];
}

export function wholeMatchIf(test: (found: string, match: RegExpExecArray) => boolean): ValueRule['confirm'] {
  return (match) => (test(match[0], match) ? wholeMatch(match) : []);
}

export function anyOf(alternatives: readonly RegExp[], flags = ''): RegExp {
  return new RegExp(alternatives.map((alternative) => alternative.source).join('|'), `g${flags}`);
}

/** Random-looking but fixed filler for examples. */
export function sampleKey(length: number, alphabet = 'q7Xw2Zk9Rv4Tb8Nj3Hc6Lm5Pd'): string {
  return Array.from({ length }, (_, index) => alphabet[(index * 7) % alphabet.length]).join('');
}
