import { isIP } from 'node:net';
import { isCardNumber } from '../privacy/cards.js';
import { maskAndCut } from '../privacy/cut-text.js';
import { mayBeJson } from '../privacy/embedded-json.js';
import type { FieldKind } from '../privacy/field-rules.js';
import { isSensitive, verdictOn } from '../privacy/field-verdict.js';
import { isMarker, MARKER } from '../privacy/markers.js';
import type { Redaction } from '../privacy/redaction.js';
import { kindByPrevious } from '../privacy/siblings.js';
import { ATTR } from '../telemetry/attributes.js';
import { roleOf, type KeyRole } from './key-roles.js';
import type { AttributeMap } from './span-shapes.js';
import { withoutLiterals } from './statements.js';

/** Scrubs an object, or text that holds JSON, into JSON text. Without one, such values are removed whole. */
export type StructureRedactor = (value: unknown, kind: FieldKind, rules: Redaction) => string;

const LONGEST_KEY = 256;
const LONGEST_VALUE = 4_096;
const MOST_ITEMS = 1_000;
const REMEMBERED_KEYS = 2_000;
/** Ids that the value rules could take for a phone or a card when they happen to be all digits. */
const ID_SHAPES: ReadonlyMap<string, RegExp> = new Map([
  [ATTR.argsHash, /^[\da-f]{12}$/],
  [ATTR.hashKeyId, /^[\da-f]{8}$/],
  [ATTR.sessionId, /^s_[\da-f]{16}$/],
  ['container.id', /^[\da-f]{64}$/],
]);

interface KeyPolicy {
  readonly key: string;
  readonly role: KeyRole | undefined;
  readonly kind: FieldKind;
}

function isSame(value: unknown, written: unknown): boolean {
  if (!Array.isArray(value) || !Array.isArray(written)) return written !== undefined && value === written;
  return value.length === written.length && value.every((item, index) => item === written[index]);
}

const isFlat = (item: unknown): boolean => typeof item !== 'object' || item === null;

export class AttributeRedactor {
  readonly #rules: Redaction;
  readonly #redactStructure: StructureRedactor | undefined;
  readonly #policies = new Map<string, KeyPolicy>();

  constructor(rules: Redaction, redactStructure: StructureRedactor | undefined) {
    this.#rules = rules;
    this.#redactStructure = redactStructure;
  }

  /** `written` gives the values that were made safe at capture. */
  redact(attributes: AttributeMap = {}, dropsErrorText: boolean, written?: (key: string) => unknown): AttributeMap {
    const keys = Object.keys(attributes);
    const isOurs = (key: string): boolean => written !== undefined && isSame(attributes[key], written(key));
    const hasNoBodyToStrip = this.#redactStructure || !(ATTR.arguments in attributes || ATTR.result in attributes);
    if (written && hasNoBodyToStrip && keys.every(isOurs)) return { ...attributes };

    const copy: Record<string, unknown> = {};
    for (const key of keys) {
      const policy = this.#policyOf(key);
      const { role } = policy;
      const raw = attributes[key];
      if (!this.#redactStructure && (role === 'body' || role === 'bodyDetail')) continue;
      if (raw === undefined || key === '__proto__' || (dropsErrorText && role === 'errorText')) continue;
      let name = policy.key;
      for (let count = 2; name !== key && name in copy; count++) name = `${policy.key}#${count}`;
      copy[name] = isOurs(key) ? raw : this.#value(raw, policy);
    }
    return copy;
  }

  /** By pattern only: words stay. */
  maskText(text: string, limit = LONGEST_VALUE): string {
    return maskAndCut(text, limit, (part, keepUpTo) => this.#rules.mask(part, keepUpTo)).text;
  }

  maskUnlessProse(text: string, limit = LONGEST_VALUE): string {
    return maskAndCut(text, limit, (part, keepUpTo) => this.#rules.maskUnlessProse(part, keepUpTo)).text;
  }

  #policyOf(key: string): KeyPolicy {
    let policy = this.#policies.get(key);
    if (policy) return policy;
    const tail = key.slice(-LONGEST_KEY);
    const role = roleOf(tail);
    const isNamed = role !== undefined && role !== 'body';
    const kind = isNamed ? 'neutral' : this.#rules.classify(tail);
    const isWithheld = role === 'withheld' || (isNamed && this.#rules.extraFields.has(tail));
    policy = { key: this.maskUnlessProse(key, LONGEST_KEY), role, kind: isWithheld ? 'personal' : kind };
    if (this.#policies.size >= REMEMBERED_KEYS) this.#policies.clear();
    if (key.length <= LONGEST_KEY) this.#policies.set(key, policy);
    return policy;
  }

  #value(value: unknown, policy: KeyPolicy): unknown {
    if (isFlat(value)) return this.#flat(value, policy, policy.kind);
    if (!Array.isArray(value) || !value.every(isFlat)) return this.#structure(value, policy);
    const items = value.slice(0, MOST_ITEMS).map((item, index) => {
      const named = isSensitive(policy.kind) ? undefined : kindByPrevious(value, index, this.#rules.classify);
      return this.#flat(item, policy, named ?? policy.kind);
    });
    // An attribute's items must be of one type, and a masked number is text.
    const isText = items.some((item) => typeof item === 'string');
    return isText ? items.map((item) => (typeof item === 'number' ? String(item) : item)) : items;
  }

  #structure(value: unknown, { key, kind }: KeyPolicy): string {
    if (kind === 'secret') return MARKER.secret;
    // Our two body attributes always hold JSON.
    const isOurBody = key === ATTR.arguments || key === ATTR.result;
    const json = this.#redactStructure?.(value, isOurBody ? 'neutral' : kind, this.#rules) ?? MARKER.redacted;
    return isOurBody || !json.startsWith('"') ? json : (JSON.parse(json) as string);
  }

  #flat(value: unknown, policy: KeyPolicy, kind: FieldKind): unknown {
    if (typeof value === 'string') return this.#text(value, policy, kind);
    if (typeof value === 'bigint') return this.#text(String(value), policy, kind);
    if (typeof value !== 'number') return typeof value === 'boolean' ? value : null;
    const verdict = verdictOn(kind, value);
    if (verdict !== 'keep' && verdict !== 'inspect') return verdict;
    if (isCardNumber(value)) return MARKER.card;
    return this.#rules.matchesExtraPattern(String(value)) ? MARKER.redacted : value;
  }

  #text(text: string, policy: KeyPolicy, kind: FieldKind): string {
    const { key, role } = policy;
    if (key === ATTR.arguments || key === ATTR.result) return this.#structure(text, policy);
    if (isMarker(text) || ID_SHAPES.get(key)?.test(text)) return text;
    if (kind !== 'personal' && mayBeJson(text)) return this.#structure(text, { ...policy, kind });
    const verdict = verdictOn(kind, text);
    if (verdict !== 'keep' && verdict !== 'inspect') return verdict;
    const isPlain = this.#rules.extraPatterns.length === 0;
    if (isPlain && (verdict === 'keep' || (role === 'host' && isIP(text.replace(/^([\d.]+):\d+$/, '$1'))))) return text;
    if (role === 'statement') return this.maskText(withoutLiterals(text.slice(0, 4 * LONGEST_VALUE)));
    if (role === 'query') return this.maskText(`?${text}`).replace(/^\?/, '');
    return role === 'errorText' || role === 'url' || role === 'wording'
      ? this.maskText(text)
      : this.maskUnlessProse(text);
  }
}
