import { maskAndCut, windowOf, type CutText } from '../cut-text.js';
import { LONGEST_PARSED, parseEmbedded, type EmbeddedJson } from '../embedded-json.js';
import type { FieldKind } from '../fields/field-kinds.js';
import { verdictOn } from '../fields/field-verdict.js';
import { MARKER } from '../markers.js';
import { maskValue } from '../mask-value.js';
import type { Redaction } from '../redaction.js';
import { isPlainlyProse } from '../sentence.js';
import { mayBeSql, summaryOfSql } from '../statements.js';
import { maskKey } from './field-plans.js';
import { LIMITS } from './limits.js';

/**
 * What reading costs, with a letter at 1. The rules start at signs, and other scripts are read twice. The cost depends
 * on nothing but the text, so that neither a cache nor a busy machine changes a body.
 */
const COST = {
  text: 24,
  sign: 4,
  otherScript: 7,
  glance: 20,
  parsedCharacter: 1 / 8,
  failedParse: 400,
  sqlCharacter: 1 / 2,
};

/** Prose shows in its first words, which spares reading the rest. */
const PROSE_SAMPLE = 120;

function costOf(text: string): number {
  let cost = COST.text;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const isLetterOrDigit = (code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 122);
    cost += code > 127 ? COST.otherScript : isLetterOrDigit ? 1 : COST.sign;
  }
  return cost;
}

/** Applies the rules to a body's strings, within a budget: text that is masked away costs time but uses up no bytes. */
export class TextReader {
  #budget = 0;
  readonly #rules: Redaction;
  /** The strings that came out as they went in, which a later pass need not read again. */
  #unchanged: Map<string, FieldKind | 'objectKey'> | undefined;

  constructor(rules: Redaction) {
    this.#rules = rules;
  }

  get isSpent(): boolean {
    return this.#budget < 0;
  }

  startPass(): void {
    this.#budget = LIMITS.reading;
  }

  /** Like the others, it gives undefined if the budget does not cover it. */
  parse(text: string): EmbeddedJson | undefined {
    if (!this.#pay(Math.min(text.length, LONGEST_PARSED) * COST.parsedCharacter)) return undefined;
    const parsed = parseEmbedded(text);
    if (!parsed) this.#pay(COST.failedParse);
    return parsed;
  }

  key(key: string): CutText | undefined {
    return this.#mask(key, 'objectKey', (part, keepUpTo) => maskKey(this.#rules, part, keepUpTo));
  }

  value(text: string, kind: FieldKind): CutText | undefined {
    const rules = this.#rules;
    if ((kind === 'prose' || kind === 'neutral' || kind === 'command') && mayBeSql(text)) {
      if (!this.#pay(Math.min(text.length, LIMITS.bytes) * COST.sqlCharacter)) return undefined;
      const summary = summaryOfSql(text);
      if (summary) return this.#mask(summary, 'prose', (part) => rules.mask(part));
    }
    const verdict = verdictOn(kind, text);
    if (verdict === 'keep' && !rules.matchesExtraPattern(text)) return { text, wasCut: false };
    if (verdict !== 'keep' && verdict !== 'inspect') return this.#replace(text, verdict);
    const hasGrammar = kind === 'command' || kind === 'filter';
    if (!hasGrammar && isPlainlyProse(text.slice(0, PROSE_SAMPLE))) return this.#replace(text, MARKER.redacted);
    return this.#mask(text, kind, (part, keepUpTo) => maskValue(rules, part, kind, keepUpTo));
  }

  /** What is masked whole counts as cut too when it could never have fitted, as an image could not. */
  #replace(text: string, marker: string): CutText | undefined {
    return this.#pay(COST.glance) ? { text: marker, wasCut: text.length > LIMITS.bytes } : undefined;
  }

  #mask(
    text: string,
    as: FieldKind | 'objectKey',
    mask: (text: string, keepUpTo?: number) => string,
  ): CutText | undefined {
    if (!this.#pay(costOf(windowOf(text, LIMITS.characters)))) return undefined;
    const isShort = text.length <= LIMITS.characters;
    if (isShort && this.#unchanged?.get(text) === as) return { text, wasCut: false };
    const masked = maskAndCut(text, LIMITS.characters, mask);
    if (isShort && masked.text === text) (this.#unchanged ??= new Map()).set(text, as);
    return masked;
  }

  #pay(cost: number): boolean {
    this.#budget -= cost;
    return !this.isSpent;
  }
}
