import { LONGEST_LABEL, type Fields, type SiblingContext } from '../fields/siblings.js';
import { fits, hasKey, type SiblingRule } from './rule.js';

const OF_A_PERSON =
  /^(?:e-?mail(?:_?address)?|(?:real|first|last|given|family|sur)_?name|avatar(?:_?urls?)?|is_?bot|phone|dob|birth_?date|date_?of_?birth|gender|ssn|exp_month)$/i;
const A_PERSON =
  /^(?:(?:related)?person|user|human|individual|employee|patient|practitioner|contact|customer|member)$/i;
const PART_OF_A_NAME = /^(?:(?:given|family|first|middle|last|sur|fore)(?:_?names?)?|formatted|full)$/i;
/** Not a cursor or a link, which `first` and `last` may be too. */
const LIKE_A_NAME = /^[^\d/:=]{1,64}$/;
/** What a reference may point to without naming a person or their care. */
const A_THING = /(?:^|\/)(?:Organization|Location|Groups?|Endpoint|HealthcareService)\/[^/]*$/;

const CLINICAL_SYSTEM = /snomed|loinc|icd|rxnorm|\bcpt|\bndc|\bcvx|marital|race|ethnic|religio/i;
/** The codes of the standard itself, of languages and of units. Any other system may be a clinic's own. */
const OTHER_SYSTEM = /^(?:https?:\/\/(?!(?:\w+\.)?hl7\.org|unitsofmeasure)|urn:oid:)/;
/** ICD-10's `F31.9`, which needs no system beside it to be read. */
const DIAGNOSIS_CODE = /^[A-Z]\d\d\.\d[\dA-Z]{0,3}$/;
/** ICD-10's `I10`, LOINC's `4548-4` and SNOMED's digits. Other codes look the same, but have no `display`. */
const CLINICAL_CODE = /^(?:[A-Z]\d\d|\d{3,5}-\d|\d{6,18})$/;

const firstOf = (value: unknown): unknown => (Array.isArray(value) ? value[0] : value);

function isOfPersonSort({ type, entityType, resourceType, kind, object }: Fields): boolean {
  return [type, entityType, resourceType, kind, object].some((sort) => fits(sort, A_PERSON));
}

export function isAboutPerson(holder: Fields, context: SiblingContext): boolean {
  return isOfPersonSort(holder) || hasKey(context, OF_A_PERSON);
}

/** `{family, given}` or `{first, last}`, or a list with one. Its other members are titles, suffixes and the whole name. */
export function isStructuredName(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return (Array.isArray(value) ? value.slice(0, 4) : [value]).some(
    (name: unknown) => typeof name === 'object' && name !== null && hasKey({ keys: Object.keys(name) }, PART_OF_A_NAME),
  );
}

/** A part of a name goes even if it is a common word. It is known by its owner, or by another part beside it. */
export const namePart: SiblingRule = (holder, ownKind, { keys, container }) => {
  const parts = keys.filter((key) => PART_OF_A_NAME.test(key) && fits(firstOf(holder[key]), LIKE_A_NAME));
  return parts.length > (container === 'person' ? 0 : 1) ? 'personal' : ownKind;
};

export const clinicalCode: SiblingRule = ({ system, code, display }, ownKind, { container }) => {
  if (fits(code, DIAGNOSIS_CODE) || (display !== undefined && fits(code, CLINICAL_CODE))) return 'personal';
  const source = typeof system === 'string' ? system.slice(0, LONGEST_LABEL) : '';
  if (CLINICAL_SYSTEM.test(source) || OTHER_SYSTEM.test(source)) return 'personal';
  return container === 'person' ? 'person' : ownKind;
};

/** In a reference, as FHIR and SCIM write them, `display` is the name of what it points to. */
export const display: SiblingRule = (holder, ownKind, context, value) => {
  const target = holder.reference ?? holder.$ref;
  if (typeof target === 'string') return A_THING.test(target.slice(-LONGEST_LABEL)) ? ownKind : 'personal';
  if ('code' in holder) return clinicalCode(holder, ownKind, context, value);
  return context.container === 'person' || isOfPersonSort(holder) ? 'personal' : ownKind;
};

/** Groups and apps have one too. A person's goes even if it is made of common words. */
export const displayName: SiblingRule = (holder, ownKind, context) =>
  context.container === 'person' || isAboutPerson(holder, context) ? 'personal' : ownKind;

/** A message's subject is prose. A record's is a reference to whom it is about. */
export const subject: SiblingRule = (_, ownKind, __, value) =>
  typeof value === 'object' && value !== null && 'reference' in value ? 'person' : ownKind;
