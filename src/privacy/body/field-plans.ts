import { mayBeJson } from '../embedded-json.js';
import type { FieldKind } from '../fields/field-kinds.js';
import { perRules } from '../lazy.js';
import { isMarker, MARKER } from '../markers.js';
import { isGivenName } from '../people/file-names.js';
import { maskPeople } from '../people/mask-people.js';
import type { Redaction } from '../redaction.js';
import type { SiblingRule } from '../siblings/rule.js';
import { siblingRuleFor } from '../siblings/sibling-rules.js';
import { atEveryDepth } from './json-output.js';

/** All that follows from a key alone. The same keys come again and again, so it is worked out once. */
export interface FieldPlan {
  readonly key: string;
  readonly kind: FieldKind;
  readonly bySiblings: SiblingRule | undefined;
  /** The key with its colon as JSON, for each depth inside strings, if it stays as it is. */
  readonly json: readonly string[] | undefined;
  /** False in strict mode for a field that is not listed. */
  readonly keepsValues: boolean;
  readonly holdsRecordIds: boolean;
  /** It holds a program's environment, at any depth. */
  readonly isEnvironment: boolean;
}

const REMEMBERED_KEYS = 2_000;
const LONGEST_PLANNED_KEY = 64;

/** `id`, `order_id`, `contactIds` or `uuid`. */
const ID_KEY = /(?:(?:^|[_-])(?:(?:uu|gu)?id|ID)|[a-z](?:Id|ID|Uuid|UUID))s?$/;
const ID_OF_THE_EXCHANGE = /(?:request|trace|span|correlation)[_-]?ids?$/i;
const ENVIRONMENT_KEY =
  /(?:envs?|environ(?:ment)?|(?:env(?:ironment)?|config)_?var(?:iable)?s?|app_?settings|build_?args)$/i;
/** More digits make it the id of a record, as in `mrn_77419`. */
const PLAIN_IDENTIFIER = /^(?!(?:\D*\d){4})[A-Za-z_$][\w$]{0,63}$/;
/** Too short for a credential, with too few digits for a number of anyone's, and not written as a name is. */
const SHORT_IDENTIFIER = /^(?!.*eyJ|(?:\D*\d){7})[a-z_]\w{0,13}$/;
const NUMBERED_MARKER = /^([^#]*\[[a-z]+\][^#]*)#\d{1,2}$/;

/** What a key becomes. `keepUpTo` is as for `Redaction.mask`. */
export function maskKey(rules: Redaction, key: string, keepUpTo?: number): string {
  // A map may be keyed by person.
  if (key.length <= LONGEST_PLANNED_KEY && isGivenName(key.toLowerCase())) return MARKER.redacted;
  if (SHORT_IDENTIFIER.test(key) && !rules.removesMore) return key;
  // Keys that came out alike were numbered, and must stay so.
  const numbered = NUMBERED_MARKER.exec(key)?.[1];
  if (isMarker(key) || (numbered !== undefined && maskKey(rules, numbered) === numbered)) return key;
  // JSON in a key would be read by pattern alone, which does not see that one member labels another.
  if (mayBeJson(key)) return MARKER.redacted;
  if (rules.allowedFields && !PLAIN_IDENTIFIER.test(key)) return MARKER.redacted;
  const masked = rules.maskUnlessProse(key, keepUpTo);
  // A key that the field rules know is no one's name, but a file's name may have one in it.
  return rules.classify(key) === 'neutral' || key.includes('.') ? maskPeople(masked, 'label') : masked;
}

export class FieldPlans {
  /** For a value that stands under no field. */
  readonly root: FieldPlan;
  readonly #rules: Redaction;
  readonly #plans = new Map<string, FieldPlan>();

  constructor(rules: Redaction) {
    this.#rules = rules;
    const keepsValues = !rules.allowedFields;
    this.root = {
      key: '',
      kind: 'neutral',
      bySiblings: undefined,
      json: undefined,
      keepsValues,
      holdsRecordIds: false,
      isEnvironment: false,
    };
  }

  for(key: string): FieldPlan {
    return this.#plans.get(key) ?? this.#plan(key);
  }

  #plan(key: string): FieldPlan {
    const rules = this.#rules;
    const isShort = key.length <= LONGEST_PLANNED_KEY;
    const isUsers = rules.extraFields.covers(key);
    // Its name ends as `content` does, but it holds data.
    const kind = key === 'structuredContent' && !isUsers ? 'neutral' : rules.classify(key);
    const stays = isShort && key.isWellFormed() && maskKey(rules, key) === key;
    const plan: FieldPlan = {
      key,
      kind,
      bySiblings: isUsers ? undefined : siblingRuleFor(key, kind),
      json: stays ? atEveryDepth(`${JSON.stringify(key)}:`) : undefined,
      keepsValues: !rules.allowedFields || (isShort && rules.allowedFields.has(key)),
      holdsRecordIds: stays && ID_KEY.test(key) && !ID_OF_THE_EXCHANGE.test(key),
      isEnvironment: isShort && ENVIRONMENT_KEY.test(key),
    };
    if (this.#plans.size >= REMEMBERED_KEYS) this.#plans.clear();
    if (isShort) this.#plans.set(key, plan);
    return plan;
  }
}

export const plansFor: (rules: Redaction) => FieldPlans = perRules((rules: Redaction) => new FieldPlans(rules));
