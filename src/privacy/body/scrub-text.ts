import { maskAndCut, READ_AHEAD, type CutText } from '../cut-text.js';
import type { FieldKind } from '../fields/field-kinds.js';
import { verdictOn } from '../fields/field-verdict.js';
import { MARKER } from '../markers.js';
import { maskValue } from '../mask-value.js';
import type { Redaction } from '../redaction.js';
import { isPlainlyProse } from '../sentence.js';
import { summaryOfSql } from '../statements.js';
import { maskKey } from './field-plans.js';
import { LIMITS } from './limits.js';

/** A string as it is to be written, and what it cost to read. */
export interface ScrubbedText extends CutText {
  /** In characters that went through the value rules. It depends on nothing but the text, so neither does a body. */
  readonly cost: number;
}

/** Prose shows in its first words, which spares reading the rest. */
const PROSE_SAMPLE = 160;
const COST_OF_A_LOOK = 8;

const cheaply = (text: string, source: string): ScrubbedText => ({
  text,
  // What is masked whole counts as cut too when it could never have fitted, as an image could not.
  wasCut: source.length > LIMITS.bytes,
  cost: COST_OF_A_LOOK,
});

function masked(text: string, mask: (text: string, keepUpTo?: number) => string): ScrubbedText {
  const cost = COST_OF_A_LOOK + Math.min(text.length, 2 * LIMITS.characters + READ_AHEAD);
  return { ...maskAndCut(text, LIMITS.characters, mask), cost };
}

export function scrubKey(rules: Redaction, key: string): ScrubbedText {
  return masked(key, (part, keepUpTo) => maskKey(rules, part, keepUpTo));
}

export function scrubText(rules: Redaction, text: string, kind: FieldKind): ScrubbedText {
  const mayBeSql = kind === 'prose' || kind === 'neutral' || kind === 'command';
  const summary = mayBeSql ? summaryOfSql(text) : undefined;
  if (summary) return { ...masked(summary, (part) => rules.mask(part)), cost: Math.min(text.length, READ_AHEAD) };

  const verdict = verdictOn(kind, text);
  if (verdict === 'keep') return masked(text, (part) => (rules.matchesExtraPattern(part) ? rules.mask(part) : part));
  if (verdict !== 'inspect') return cheaply(verdict, text);
  const hasGrammar = kind === 'command' || kind === 'filter';
  if (!hasGrammar && isPlainlyProse(text.slice(0, PROSE_SAMPLE))) return cheaply(MARKER.redacted, text);
  return masked(text, (part, keepUpTo) => maskValue(rules, part, kind, keepUpTo));
}
