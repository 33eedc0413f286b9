import type { Marker, Range } from '../markers.js';

/** A shape that is masked wherever it stands in a string. Its description and examples are in examples/. */
export interface ValueRule {
  readonly name: string;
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
