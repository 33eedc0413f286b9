import type { CallRecord } from '../methods/record.js';
import { withholds } from '../methods/user-rules.js';
import { MARKER } from '../privacy/markers.js';
import type { Redaction } from '../privacy/redaction.js';
import { bodyOf, describesSoftware, roleOf, type KeyRole } from './key-roles.js';
import { isAsRecorded, recordedAs } from './own-record.js';
import type { AttributeMap } from './span-shapes.js';
import { ValueRedactor, type KeyPolicy, type StructureRedactor } from './value-redactor.js';

export type { StructureRedactor } from './value-redactor.js';

/** What is known of the span that some attributes belong to. */
export interface Holder {
  readonly isMcp: boolean;
  /** Its `gen_ai.tool.name`. */
  readonly tool: string | undefined;
  /** For a span of ours: the record that it was written from, and what may leave of that. */
  readonly own?: { readonly written: CallRecord; readonly allowed: CallRecord } | undefined;
}

const LONGEST_KEY = 256;
const REMEMBERED_KEYS = 2_000;

function dbSystemIn(attributes: AttributeMap): string | undefined {
  const system = attributes['db.system.name'] ?? attributes['db.system'];
  return typeof system === 'string' ? system : undefined;
}

/** Decides by their keys which attributes stay, and how each is to be read. */
export class AttributeRedactor {
  readonly values: ValueRedactor;
  readonly #rules: Redaction;
  readonly #keepsBodies: boolean;
  readonly #policies = new Map<string, KeyPolicy>();

  constructor(rules: Redaction, structure: StructureRedactor | undefined) {
    this.values = new ValueRedactor(rules, structure);
    this.#rules = rules;
    this.#keepsBodies = structure !== undefined;
  }

  /** Without a holder, the attributes are a resource's or a scope's, which strict mode leaves to the other rules. */
  redact(attributes: AttributeMap = {}, holder?: Holder): AttributeMap {
    const own = holder?.own;
    const keys = Object.keys(attributes);
    const isOurs = (key: string): boolean => own !== undefined && isAsRecorded(own.written, attributes, key);
    const hasSameRules = own?.allowed === own?.written;
    // An ended span takes no more attributes, so its own can be shared.
    if (own && hasSameRules && keys.every(isOurs)) return attributes;

    const copy: Record<string, unknown> = {};
    for (const key of keys) {
      let policy = this.#policyOf(key);
      if (own && isOurs(key)) {
        const allowed = recordedAs(own.allowed, key);
        if (allowed !== undefined) copy[key] = policy.isNamedByUser && !hasSameRules ? MARKER.redacted : allowed;
        continue;
      }
      if (attributes[key] === undefined || key === '__proto__' || this.#drops(key, policy.role, holder)) continue;
      if (!holder) policy = { ...policy, isUnlisted: false };
      if (policy.role === 'statement') policy = { ...policy, dbSystem: dbSystemIn(attributes) };
      let name = policy.key;
      for (let count = 2; name !== key && name in copy; count++) name = `${policy.key}#${count}`;
      copy[name] = this.values.redact(attributes[key], policy);
    }
    return copy;
  }

  #drops(key: string, role: KeyRole | undefined, holder: Holder | undefined): boolean {
    const rules = this.#rules;
    const tool = holder?.tool;
    switch (role) {
      case 'outline':
        return true;
      case 'derived':
        return rules.removesMore;
      case 'recordIds':
        return rules.removesMore || !this.#keepsBodies;
      case 'body':
      case 'bodyDetail':
        return !this.#keepsBodies || bodyOf(key).some((body) => withholds(rules, tool, body));
      case 'errorText':
        return holder?.isMcp === true || withholds(rules, tool, 'result');
      default:
        return false;
    }
  }

  #policyOf(key: string): KeyPolicy {
    let policy = this.#policies.get(key);
    if (policy) return policy;
    const { allowedFields, classify, extraFields } = this.#rules;
    const tail = key.slice(-LONGEST_KEY);
    const role = roleOf(tail);
    const isNamed = role !== undefined && role !== 'body';
    const isNamedByUser = extraFields.has(tail);
    const isListed = !allowedFields || allowedFields.has(tail) || allowedFields.has(tail.split('.').at(-1)!);
    policy = {
      key: this.values.maskUnlessProse(key, LONGEST_KEY),
      role,
      kind: role === 'withheld' || (isNamed && isNamedByUser) ? 'personal' : isNamed ? 'neutral' : classify(tail),
      isNamedByUser,
      isUnlisted: !isListed && !describesSoftware(tail, role),
    };
    if (this.#policies.size >= REMEMBERED_KEYS) this.#policies.clear();
    if (key.length <= LONGEST_KEY) this.#policies.set(key, policy);
    return policy;
  }
}
