import { isIP } from 'node:net';
import type { CallRecord } from '../methods/record.js';
import { maskAndCut } from '../privacy/cut-text.js';
import { mayBeJson } from '../privacy/embedded-json.js';
import type { FieldKind } from '../privacy/fields/field-kinds.js';
import { isSensitive, verdictOn } from '../privacy/fields/field-verdict.js';
import { kindByPrevious } from '../privacy/fields/siblings.js';
import { isMarker, MARKER } from '../privacy/markers.js';
import { markerForNumber, maskValue } from '../privacy/mask-value.js';
import { maskPeople } from '../privacy/people/mask-people.js';
import type { Redaction } from '../privacy/redaction.js';
import { ATTR } from '../telemetry/attributes.js';
import type { KeyRole } from './key-roles.js';
import { withoutLiterals, withoutValues } from './statements.js';

/** The body code, which `mcp-spans/dimensional` lacks. Without it, bodies and other structures are removed whole. */
export interface StructureRedactor {
  /** Scrubs an object, or text that holds JSON. */
  toJson(value: unknown, kind: FieldKind, rules: Redaction): string;
  /** Holds a record's bodies to further rules, and reads its record ids anew. */
  scrubAgain(record: CallRecord, rules: Redaction): void;
}

/** What an attribute's key says of its value. */
export interface KeyPolicy {
  readonly key: string;
  readonly role: KeyRole | undefined;
  readonly kind: FieldKind;
  /** `redact.fields` has the whole key. */
  readonly isNamedByUser: boolean;
  /** In strict mode: the key is neither listed nor one that describes software. */
  readonly isUnlisted: boolean;
  /** For a statement, the database that it was sent to. */
  readonly dbSystem?: string | undefined;
}

const LONGEST_VALUE = 4_096;
const MOST_ITEMS = 1_000;
/** Ids that the value rules could take for a phone or a card when they happen to be all digits. */
const ID_SHAPES: ReadonlyMap<string, RegExp> = new Map([
  [ATTR.argsHash, /^[\da-f]{12}$/],
  [ATTR.hashKeyId, /^[\da-f]{8}$/],
  [ATTR.sessionId, /^s_[\da-f]{16}$/],
  [ATTR.taskId, /^t_[\da-f]{16}$/],
  ['container.id', /^[\da-f]{64}$/],
]);
const PORT = /(?<=^[\d.]+):\d+$/;

const isFlat = (item: unknown): boolean => typeof item !== 'object' || item === null;
const isOurBody = (key: string): boolean => key === ATTR.arguments || key === ATTR.result;

/** Redacts one value of an attribute that we did not write. */
export class ValueRedactor {
  readonly #rules: Redaction;
  readonly #structure: StructureRedactor | undefined;

  constructor(rules: Redaction, structure: StructureRedactor | undefined) {
    this.#rules = rules;
    this.#structure = structure;
  }

  redact(value: unknown, policy: KeyPolicy): unknown {
    if (isFlat(value)) return this.#flat(value, policy);
    if (!Array.isArray(value) || !value.every(isFlat)) return this.#nested(value, policy);
    const items = value.slice(0, MOST_ITEMS).map((item, index) => {
      const kind = isSensitive(policy.kind) ? undefined : kindByPrevious(value, index, this.#rules.classify);
      return this.#flat(item, kind ? { ...policy, kind } : policy);
    });
    // An attribute's items must be of one type, and a masked number is text.
    const isText = items.some((item) => typeof item === 'string');
    return isText ? items.map((item) => (typeof item === 'number' ? String(item) : item)) : items;
  }

  /** By pattern only: words stay. */
  maskText(text: string, limit = LONGEST_VALUE): string {
    return maskAndCut(text, limit, (part, keepUpTo) => this.#rules.mask(part, keepUpTo)).text;
  }

  maskUnlessProse(text: string, limit = LONGEST_VALUE): string {
    return maskAndCut(text, limit, (part, keepUpTo) => this.#rules.maskUnlessProse(part, keepUpTo)).text;
  }

  /** The words stay, but for what is plainly a name or a login. */
  maskWording(text: string): string {
    return maskPeople(this.maskText(text), 'label');
  }

  #nested(value: unknown, { key, kind }: KeyPolicy): string {
    if (kind === 'secret') return MARKER.secret;
    const json = this.#structure?.toJson(value, isOurBody(key) ? 'neutral' : kind, this.#rules) ?? MARKER.redacted;
    // Our two body attributes always hold JSON.
    return isOurBody(key) || !json.startsWith('"') ? json : (JSON.parse(json) as string);
  }

  #flat(value: unknown, policy: KeyPolicy): unknown {
    if (typeof value === 'string' || typeof value === 'bigint') return this.#text(String(value), policy);
    if (typeof value !== 'number') return typeof value === 'boolean' ? value : null;
    return policy.isUnlisted ? MARKER.redacted : (markerForNumber(this.#rules, value, policy.kind) ?? value);
  }

  #text(text: string, policy: KeyPolicy): string {
    const { key, role, kind } = policy;
    if (isOurBody(key)) return this.#nested(text, policy);
    if (isMarker(text) || ID_SHAPES.get(key)?.test(text)) return text;
    if (kind !== 'personal' && role !== 'statement' && mayBeJson(text)) return this.#nested(text, policy);
    const verdict = policy.isUnlisted ? MARKER.redacted : verdictOn(kind, text);
    if (verdict !== 'keep' && verdict !== 'inspect') return verdict;
    const isSpared = verdict === 'keep' || (role === 'host' && isIP(text.replace(PORT, '')) !== 0);
    return isSpared && this.#rules.extraPatterns.length === 0 ? text : this.#masked(text, policy);
  }

  #masked(text: string, { role, kind, dbSystem }: KeyPolicy): string {
    switch (role) {
      case 'statement':
        return this.maskText(withoutValues(text.slice(0, 4 * LONGEST_VALUE), dbSystem));
      case 'document':
        return this.maskText(withoutLiterals(text.slice(0, 4 * LONGEST_VALUE)));
      case 'query':
        return this.maskWording(`?${text}`).replace(/^\?/, '');
      case 'url':
      case 'errorText':
        return this.maskWording(text);
      case 'wording':
        return this.maskText(text);
      case 'body':
      case undefined:
        return maskAndCut(text, LONGEST_VALUE, (part, keepUpTo) => maskValue(this.#rules, part, kind, keepUpTo)).text;
      default:
        return this.maskUnlessProse(text);
    }
  }
}
