import { isIP } from 'node:net';
import type { CallRecord } from '../methods/record.js';
import { isCardNumber } from '../privacy/values/cards.js';
import { maskAndCut } from '../privacy/cut-text.js';
import { mayBeJson } from '../privacy/embedded-json.js';
import type { FieldKind } from '../privacy/fields/field-kinds.js';
import { isSensitive, verdictOn } from '../privacy/fields/field-verdict.js';
import { isMarker, MARKER } from '../privacy/markers.js';
import type { Body } from '../privacy/redact-options.js';
import type { Redaction } from '../privacy/redaction.js';
import { kindByPrevious } from '../privacy/fields/siblings.js';
import { ATTR } from '../telemetry/attributes.js';
import { bodyOf, roleOf, type KeyRole } from './key-roles.js';
import { isAsRecorded, recordedAs } from './own-record.js';
import type { AttributeMap } from './span-shapes.js';
import { withoutLiterals } from './statements.js';

/** The body code, which `mcp-spans/dimensional` lacks. Without it, bodies and other structures are removed whole. */
export interface StructureRedactor {
  /** Scrubs an object, or text that holds JSON. */
  toJson(value: unknown, kind: FieldKind, rules: Redaction): string;
  /** Holds a record's bodies to further rules, and reads its record ids anew. */
  scrubAgain(record: CallRecord, rules: Redaction): void;
}

/** What is known of the span that some attributes belong to. */
export interface Holder {
  readonly isMcp: boolean;
  /** Its `gen_ai.tool.name`. */
  readonly tool?: string | undefined;
  /** For a span of ours: the record that it was written from, and what may leave of that. */
  readonly own?: { readonly written: CallRecord; readonly allowed: CallRecord } | undefined;
}

const LONGEST_KEY = 256;
const LONGEST_VALUE = 4_096;
const MOST_ITEMS = 1_000;
const REMEMBERED_KEYS = 2_000;
/** Ids that the value rules could take for a phone or a card when they happen to be all digits. */
const ID_SHAPES: ReadonlyMap<string, RegExp> = new Map([
  [ATTR.argsHash, /^[\da-f]{12}$/],
  [ATTR.hashKeyId, /^[\da-f]{8}$/],
  [ATTR.sessionId, /^s_[\da-f]{16}$/],
  [ATTR.taskId, /^t_[\da-f]{16}$/],
  ['container.id', /^[\da-f]{64}$/],
]);

interface KeyPolicy {
  readonly key: string;
  readonly role: KeyRole | undefined;
  readonly kind: FieldKind;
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

  redact(attributes: AttributeMap = {}, holder: Holder): AttributeMap {
    const { own } = holder;
    const keys = Object.keys(attributes);
    const isOurs = (key: string): boolean => own !== undefined && isAsRecorded(own.written, attributes, key);
    // An ended span takes no more attributes, so its own can be shared.
    if (own && own.allowed === own.written && this.#rules.extraFields.isEmpty && keys.every(isOurs)) return attributes;

    const copy: Record<string, unknown> = {};
    for (const key of keys) {
      const policy = this.#policyOf(key);
      if (own && isOurs(key)) {
        const allowed = recordedAs(own.allowed, key);
        if (allowed !== undefined) copy[key] = this.#rules.extraFields.has(key) ? MARKER.redacted : allowed;
      } else if (attributes[key] !== undefined && key !== '__proto__' && !this.#drops(key, policy.role, holder)) {
        let name = policy.key;
        for (let count = 2; name !== key && name in copy; count++) name = `${policy.key}#${count}`;
        copy[name] = this.#value(attributes[key], policy);
      }
    }
    return copy;
  }

  #drops(key: string, role: KeyRole | undefined, { isMcp, tool }: Holder): boolean {
    const rules = this.#rules;
    const withholds = (body: Body): boolean => tool !== undefined && rules.withholds(tool, body);
    switch (role) {
      case 'outline':
        return true;
      case 'derived':
        return rules.removesMore;
      case 'recordIds':
        return rules.removesMore || !this.#redactStructure;
      case 'body':
      case 'bodyDetail':
        return !this.#redactStructure || (tool !== undefined && bodyOf(key).some(withholds));
      case 'errorText':
        return isMcp || withholds('result');
      default:
        return false;
    }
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
    const json = this.#redactStructure?.toJson(value, isOurBody ? 'neutral' : kind, this.#rules) ?? MARKER.redacted;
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
