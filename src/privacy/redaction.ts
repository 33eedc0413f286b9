import { classifyField } from './fields/classify-field.js';
import { FieldList, globalCopy } from './fields/field-list.js';
import type { FieldKind } from './fields/field-kinds.js';
import { MARKER } from './markers.js';
import { maskText, type TextRules } from './values/mask-text.js';
import { plainViewOf } from './values/plain-view.js';
import { checkRedactOptions, type Body, type RedactOptions } from './redact-options.js';
import type { Safe } from './safe.js';
import { isPlainlyProse, readsAsSentence } from './sentence.js';

export type { RedactOptions } from './redact-options.js';

const REMEMBERED_NAMES = 2_000;
const LONGEST_REMEMBERED_NAME = 80;

/** `readChart` is `read_chart`: a name that is spelled a little differently must not let a body out. */
const looseName = (tool: string): string =>
  tool
    .slice(0, 256)
    .toLowerCase()
    .replace(/[\s_./-]/g, '');

/** The built-in rules with a user's additions, compiled once. */
export class Redaction implements TextRules {
  static readonly standard: Redaction = new Redaction({});

  /** Whether the user added anything. */
  readonly removesMore: boolean;
  readonly extraPatterns: readonly RegExp[];
  readonly extraFields: FieldList;
  /** Only in strict mode. */
  readonly allowedFields: FieldList | undefined;
  readonly #withheld: Readonly<Record<Body, ReadonlySet<string>>>;
  readonly #kinds = new Map<string, FieldKind>();
  readonly #maskedNames = new Map<string, Safe>();

  /** Throws on options that it cannot use. */
  static from(options: RedactOptions | undefined): Redaction {
    return options === undefined ? Redaction.standard : new Redaction(options);
  }

  private constructor(options: RedactOptions) {
    checkRedactOptions(options);
    this.extraFields = new FieldList(options.fields ?? []);
    this.extraPatterns = (options.patterns ?? []).map(globalCopy);
    this.allowedFields = options.allowFields && new FieldList(options.allowFields);
    const tools = Object.entries(options.tools ?? {});
    const without = (body: Body): Set<string> =>
      new Set(tools.filter(([, which]) => which === body || which === 'both').map(([name]) => looseName(name)));
    this.#withheld = { arguments: without('arguments'), result: without('result') };
    const hasAdditions = !this.extraFields.isEmpty || this.extraPatterns.length > 0 || tools.length > 0;
    this.removesMore = hasAdditions || this.allowedFields !== undefined;
  }

  /** Whether `redact.tools` says to keep nothing of this body. A tool whose name is not known may be any of them. */
  withholds(toolName: string | undefined, body: Body): boolean {
    const tools = this.#withheld[body];
    return tools.size > 0 && (toolName === undefined || tools.has(looseName(toolName)));
  }

  readonly classify = (name: string): FieldKind => {
    let kind = this.#kinds.get(name);
    if (kind !== undefined) return kind;
    kind = classifyField(name);
    if (kind !== 'secret' && this.extraFields.covers(name)) kind = 'personal';
    if (this.#kinds.size >= REMEMBERED_NAMES) this.#kinds.clear();
    if (name.length <= LONGEST_REMEMBERED_NAME) this.#kinds.set(name, kind);
    return kind;
  };

  matchesExtraPattern(text: string): boolean {
    for (const pattern of this.extraPatterns) if (text.search(pattern) >= 0) return true;
    return false;
  }

  /** The value rules alone: for names and error text, where words may stay. */
  mask(text: string, keepUpTo?: number): string {
    return maskText(text, this, keepUpTo);
  }

  /** `mask` for short text that comes again and again, such as a tool's name or an attribute's key. */
  maskName(name: string): Safe {
    let masked = this.#maskedNames.get(name);
    if (masked !== undefined) return masked;
    masked = this.mask(name) as Safe;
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

/** A path with encoded spaces is not one. */
function isEncodedSentence(text: string): boolean {
  return text.includes('%') && !text.includes('/') && readsAsSentence(plainViewOf(text)?.text ?? '');
}
