import { classifyField, termsEndingAt, wordsOf } from './classify-field.js';
import type { FieldKind } from './field-rules.js';
import { MARKER } from './markers.js';
import { maskText, type TextRules } from './mask-text.js';
import { plainViewOf } from './plain-view.js';
import { isPlainlyProse, readsAsSentence } from './sentence.js';

/** More to remove, beside the built-in rules. */
export interface RedactOptions {
  /** Field names, in any case style or plural, or patterns for them. Their values become `[redacted]`. */
  readonly fields?: readonly (string | RegExp)[];
  /** Each match, in any string, key or number, becomes `[redacted]`. */
  readonly patterns?: readonly RegExp[];
}

const REMEMBERED_NAMES = 2_000;
const LONGEST_REMEMBERED_NAME = 80;

function listOf<T>(option: string, list: unknown, expected: string, accepts: (item: unknown) => boolean): T[] {
  if (list === undefined) return [];
  if (!Array.isArray(list) || !list.every(accepts)) {
    throw new TypeError(`mcp-spans: redact.${option} must be an array of ${expected}`);
  }
  return list as T[];
}

const isPattern = (item: unknown): item is RegExp => item instanceof RegExp;
const isFieldName = (item: unknown): boolean => typeof item === 'string' && wordsOf(item).length > 0;

/** The built-in rules with a user's additions, compiled once. */
export class Redaction implements TextRules {
  static readonly standard: Redaction = new Redaction({});

  readonly extraPatterns: readonly RegExp[];
  readonly #extraTerms: ReadonlySet<string>;
  readonly #extraNamePatterns: readonly RegExp[];
  readonly #kinds = new Map<string, FieldKind>();
  readonly #maskedNames = new Map<string, string>();

  /** Throws on options that it cannot use. */
  static from(options: RedactOptions | undefined): Redaction {
    return options === undefined ? Redaction.standard : new Redaction(options);
  }

  private constructor(options: RedactOptions) {
    if (typeof options !== 'object' || options === null || Array.isArray(options)) {
      throw new TypeError(
        'mcp-spans: redact must be an object with fields or patterns; scrubbing cannot be turned off',
      );
    }
    const unknown = Object.keys(options).find((key) => key !== 'fields' && key !== 'patterns');
    if (unknown) throw new TypeError(`mcp-spans: redact has no option "${unknown}"; it takes fields and patterns`);

    const acceptsField = (item: unknown): boolean => isFieldName(item) || isPattern(item);
    const fields = listOf<string | RegExp>(
      'fields',
      options.fields,
      'field names or regular expressions',
      acceptsField,
    );
    const names = fields.filter((field) => typeof field === 'string');
    this.#extraTerms = new Set(names.map((name) => wordsOf(name).join('')));
    this.#extraNamePatterns = fields.filter(isPattern).map(globalCopy);
    this.extraPatterns = listOf<RegExp>('patterns', options.patterns, 'regular expressions', isPattern).map(globalCopy);
  }

  readonly classify = (name: string): FieldKind => {
    let kind = this.#kinds.get(name);
    if (kind !== undefined) return kind;
    kind = classifyField(name);
    if (kind !== 'secret' && this.isExtraField(name)) kind = 'personal';
    if (this.#kinds.size >= REMEMBERED_NAMES) this.#kinds.clear();
    if (name.length <= LONGEST_REMEMBERED_NAME) this.#kinds.set(name, kind);
    return kind;
  };

  /** A user's field `name` also covers `owner_name`, unless only the whole name is to count. */
  isExtraField(name: string, { wholeName = false } = {}): boolean {
    if (this.#extraNamePatterns.some((pattern) => name.search(pattern) >= 0)) return true;
    if (this.#extraTerms.size === 0) return false;
    const words = wordsOf(name);
    if (wholeName) return this.#extraTerms.has(words.join(''));
    return [words.join(''), ...termsEndingAt(words, words.length)].some((term) => this.#extraTerms.has(term));
  }

  matchesExtraPattern(text: string): boolean {
    for (const pattern of this.extraPatterns) if (text.search(pattern) >= 0) return true;
    return false;
  }

  /** The value rules alone: for names and error text, where words may stay. */
  mask(text: string, keepUpTo?: number): string {
    return maskText(text, this, keepUpTo);
  }

  /** `mask` for short text that comes again and again, such as a tool's name or an attribute's key. */
  maskName(name: string): string {
    let masked = this.#maskedNames.get(name);
    if (masked !== undefined) return masked;
    masked = this.mask(name);
    if (this.#maskedNames.size >= REMEMBERED_NAMES) this.#maskedNames.clear();
    if (name.length <= LONGEST_REMEMBERED_NAME) this.#maskedNames.set(name, masked);
    return masked;
  }

  /** The value rules, and `[redacted]` for all of it if it reads as a sentence. */
  maskUnlessProse(text: string, keepUpTo?: number): string {
    if (isPlainlyProse(text)) return MARKER.redacted;
    const masked = this.mask(text, keepUpTo);
    return readsAsSentence(masked) || isEncodedSentence(masked) ? MARKER.redacted : masked;
  }
}

function globalCopy(pattern: RegExp): RegExp {
  return new RegExp(pattern.source, `${pattern.flags.replace(/[gy]/g, '')}g`);
}

/** A path with encoded spaces is not one. */
function isEncodedSentence(text: string): boolean {
  return text.includes('%') && !text.includes('/') && readsAsSentence(plainViewOf(text)?.text ?? '');
}
