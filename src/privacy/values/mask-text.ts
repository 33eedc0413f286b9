import { findAssignments, LABEL_HINT } from '../fields/assignments.js';
import type { Classify } from '../fields/field-kinds.js';
import { ANY_MARKER, isMarker, MARKER, type Finding } from '../markers.js';
import { plainViewOf } from './plain-view.js';
import { anyOf, wholeMatch } from './rule-types.js';
import { VALUE_RULES } from '../rules.js';
import { findTableRows } from '../fields/tables.js';

export interface TextRules {
  readonly classify: Classify;
  readonly extraPatterns: readonly RegExp[];
}

/** Every built-in rule needs one of these, and most short values have none. */
const WORTH_A_LOOK = new RegExp(
  anyOf([
    /[^\w .,/-]/, // A sign, or another script.
    /[\w./-]{15}/, // As long as a key.
    /\d[a-z]?,? [a-z\d]|[a-z.,] \d/, // A house number.
    /\/.*\/|\.\w+\//, // A path or an address.
    /\d(?:[ ._/-]{0,3}\d){6}|\d{4}[a-z]/, // A number of someone's.
    /\.\d+\.\d+\.|\.\d{4}/, // An IP address, or degrees.
    /--| -[paw]|eyJ|(?:bearer|basic|token|apikey|is|auth2?|pass),? /, // What comes before a credential.
  ]),
  'i',
);

const IDS_AND_DATES = anyOf(
  [
    /(?<![\da-f])[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}(?![\da-f])/,
    /\b(?=\d*[a-f]\d*[a-f])(?:[\da-f]{8}){2,8}\b/,
    /(?<![\d+][ .-]?)(?:19|20)\d\d([-/.])(?:0?[1-9]|1[0-2])\1(?:3[01]|[12]\d|0?[1-9])(?![.-]?\d)/,
    /(?<![\d+][ .-]?)[0-3]?\d(?<gap>[-/.])[0-3]?\d\k<gap>(?:19|20)\d\d(?![.-]?\d)/,
    /(?<![\d+-])(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:[.,]\d{1,9})?)?(?![\d-])/,
    /(?<![\d.])\d{1,4}\.\d{1,4}\.\d{1,4}(?:-[a-z][a-z\d.]{0,20})?\+[\da-z.]{1,40}/,
  ],
  'i',
);

/** Masking can uncover a new match; text that has not settled after this many rounds goes whole. */
const MOST_ROUNDS = 6;

function findIn(text: string, rules: TextRules): Finding[] {
  const findings: Finding[] = [];
  let withoutIds: string | undefined;
  for (const rule of VALUE_RULES) {
    if (!rule.hint.test(text)) continue;
    const { pattern, confirm = wholeMatch, marker, sparesIds } = rule;
    const subject = sparesIds ? (withoutIds ??= text.replace(IDS_AND_DATES, (id) => '~'.repeat(id.length))) : text;
    pattern.lastIndex = 0;
    for (let match = pattern.exec(subject); match; match = pattern.exec(subject)) {
      for (const [start, end] of confirm(match)) findings.push({ start, end, marker });
    }
  }
  if (LABEL_HINT.test(text)) findings.push(...findAssignments(text, rules.classify));
  return findings.concat(findTableRows(text, rules.classify), findExtra(text, rules.extraPatterns));
}

/** The matches of a user's patterns, but for those inside a marker. */
export function findExtra(text: string, patterns: readonly RegExp[]): Finding[] {
  if (patterns.length === 0) return [];
  const markers = [...text.matchAll(ANY_MARKER)].flatMap(wholeMatch);
  return patterns
    .flatMap((pattern) => [...text.matchAll(pattern)].flatMap(wholeMatch))
    .filter(([start, end]) => end > start && !markers.some((marker) => marker[0] <= start && end <= marker[1]))
    .map(([start, end]) => ({ start, end, marker: MARKER.redacted }));
}

export function findInEverySpelling(text: string, find: (spelling: string) => Finding[]): Finding[] {
  const findings = find(text);
  const view = plainViewOf(text);
  if (!view) return findings;
  for (const { start, end, marker } of find(view.text)) {
    // The end moves past all of a source character, also one that became several.
    let next = end;
    while (view.origin[next] === view.origin[end - 1]) next += 1;
    findings.push({ start: view.origin[start]!, end: view.origin[next]!, marker });
  }
  return findings;
}

/** Overlapping findings become one mask, so the order of the rules can leave no fragment. */
export function applyMasks(text: string, findings: Finding[], keepUpTo = text.length): string {
  let masked = '';
  let read = 0;
  for (const { start, end, marker } of findings.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (start >= read && start >= keepUpTo) break;
    if (start >= read) masked += text.slice(read, start) + marker;
    read = Math.max(read, end);
  }
  return masked + text.slice(read, keepUpTo);
}

/**
 * Masks every match of the value rules. Text from `keepUpTo` on is read, so that a match across that point is
 * seen whole, but left out of the result.
 */
export function maskText(text: string, rules: TextRules, keepUpTo = text.length): string {
  if (rules.extraPatterns.length === 0 && !WORTH_A_LOOK.test(text)) return text.slice(0, keepUpTo);
  const find = (spelling: string): Finding[] => findIn(spelling, rules);
  let current = text;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const masked = applyMasks(current, findInEverySpelling(current, find), round === 0 ? keepUpTo : current.length);
    if (masked === current || isMarker(masked)) return masked;
    current = masked;
  }
  return MARKER.redacted;
}
