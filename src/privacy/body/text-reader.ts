import { maskAndCut, windowOf, type CutText } from '../cut-text.js';
import { LONGEST_PARSED, parseEmbedded, type EmbeddedJson } from '../embedded-json.js';
import type { FieldKind } from '../fields/field-kinds.js';
import { isSensitive, verdictOn } from '../fields/field-verdict.js';
import { perRules } from '../lazy.js';
import { isMarker, MARKER } from '../markers.js';
import { maskValue } from '../mask-value.js';
import type { Redaction } from '../redaction.js';
import { isPlainlyProse } from '../sentence.js';
import { LONGEST_SQL, maskSql } from '../sql/mask-sql.js';
import { mayBeSql } from '../sql/openings.js';
import { summaryOfConnection } from '../statements.js';
import { maskKey } from './field-plans.js';
import { LIMITS } from './limits.js';

/**
 * What reading costs, in proportion to the time that it takes: the rules start at signs and digits, and escapes and
 * other scripts are read twice. It depends on nothing but the text, so that neither a cache nor a busy machine changes
 * a body.
 */
const COST = {
  text: 30,
  letter: 0.5,
  digit: 2.5,
  sign: 7,
  lineBreak: 24,
  otherScript: 11,
  glance: 30,
  judgedCharacter: 1 / 4,
  parsedCharacter: 1 / 8,
  filterFactor: 3,
  refundIfUnchanged: 1 / 4,
  failedParse: 400,
  sqlCharacter: 2,
};

/** Prose shows in its first words, which spares reading the rest. */
const PROSE_SAMPLE = 120;
const ESCAPE = /%[\da-f]{2}|\\[unrt/]|&#?\w{2,6};/i;

/** Strings that came out as they went in. A later pass meets them again, and so do later calls if they are labels. */
type Unchanged = Map<string, FieldKind | 'objectKey' | 'sql'>;
const REMEMBERED_TEXTS = 1_000;
const unchangedUnder = perRules((): Unchanged => new Map());

function costOf(text: string): number {
  let cost = COST.text;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code > 127) cost += COST.otherScript;
    else if ((code | 32) >= 97 && (code | 32) <= 122) cost += COST.letter;
    else if (code === 10) cost += COST.lineBreak;
    else cost += code >= 48 && code <= 57 ? COST.digit : COST.sign;
  }
  return ESCAPE.test(text) ? 2 * cost : cost;
}

/** Applies the rules to a body's strings, within a budget: text that is masked away costs time but uses up no bytes. */
export class TextReader {
  #budget = 0;
  readonly #rules: Redaction;
  readonly #unchanged: Unchanged;

  constructor(rules: Redaction) {
    this.#rules = rules;
    this.#unchanged = unchangedUnder(rules);
  }

  get isSpent(): boolean {
    return this.#budget < 0;
  }

  startPass(): void {
    this.#budget = LIMITS.reading;
  }

  /** Like the others, it gives undefined if the budget does not cover it. */
  parse(text: string): EmbeddedJson | undefined {
    const cost = Math.min(text.length, LONGEST_PARSED) * COST.parsedCharacter;
    if (!this.#pay(cost)) return undefined;
    const parsed = parseEmbedded(text, LIMITS.items);
    if (!parsed) this.#pay(COST.failedParse + cost);
    return parsed;
  }

  key(key: string): CutText | undefined {
    return this.#mask(key, 'objectKey', (part, keepUpTo) => maskKey(this.#rules, part, keepUpTo));
  }

  value(text: string, kind: FieldKind): CutText | undefined {
    const rules = this.#rules;
    if ((kind === 'prose' || kind === 'neutral' || kind === 'command') && mayBeSql(text)) {
      if (!this.#pay(Math.min(text.length, LONGEST_SQL) * COST.sqlCharacter)) return undefined;
      const sql = this.#unchanged.get(text) === 'sql' ? { text, wasCut: false } : maskSql(text, rules);
      if (sql?.text === text) this.#remember(text, 'sql');
      if (sql) return sql;
    }
    const server = kind === 'mostlySecret' ? summaryOfConnection(text) : undefined;
    if (server) return this.#mask(server, 'prose', (part) => rules.mask(part));
    // Some verdicts look up the words of a text's start.
    if (!isSensitive(kind)) this.#pay(Math.min(text.length, 256) * COST.judgedCharacter);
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
    const cost = costOf(windowOf(text, LIMITS.characters)) * (as === 'filter' ? COST.filterFactor : 1);
    if (!this.#pay(cost)) return undefined;
    const isShort = text.length <= LIMITS.characters;
    const isKnown = isShort && this.#unchanged.get(text) === as;
    const masked = isKnown ? { text, wasCut: false } : maskAndCut(text, LIMITS.characters, mask);
    if (masked.text === text) {
      this.#remember(text, as);
      // Harmless text must be able to fill a body.
      this.#budget += cost * COST.refundIfUnchanged;
      return masked;
    }
    // What was masked is read again until it settles, but for a short text that went whole.
    if (text.length > PROSE_SAMPLE || !isMarker(masked.text)) this.#pay(cost);
    return masked;
  }

  #remember(text: string, as: FieldKind | 'objectKey' | 'sql'): void {
    if (this.#unchanged.size >= REMEMBERED_TEXTS) this.#unchanged.clear();
    if (text.length <= LIMITS.characters) this.#unchanged.set(text, as);
  }

  #pay(cost: number): boolean {
    this.#budget -= cost;
    return !this.isSpent;
  }
}
