import { hasOnlyCommonWords } from '../people/common-words.js';
import { HEALTH_WORD } from '../people/health-words.js';
import { takesPassword } from '../values/redis.js';
import { wordsOf } from './classify-field.js';
import type { FieldKind } from './field-kinds.js';
import { isSensitive } from './field-verdict.js';
import { kindByLabels, LONGEST_LABEL, MOST_SIBLINGS, type Fields, type SiblingContext } from './siblings.js';
import { CELL_ADDRESS } from './tables.js';

/** The kind that the rest of an object gives one member, which is of `ownKind` by its name. */
export type SiblingRule = (holder: Fields, ownKind: FieldKind, context: SiblingContext) => FieldKind;

const OF_AN_ACCOUNT = /^(?:e-?mail(?:_?address)?|(?:real|first|last|given)_?name|avatar(?:_?urls?)?|is_?bot|phone)$/i;
const A_PERSON = /^(?:person|user|human|individual|employee|patient|contact|customer|member)$/i;
const OF_A_PRODUCT = /^(?:sku|vendor|brand|product_?type|variants|isbn|(?:unit_?)?price|stock|percent_off)$/i;
const OF_A_THING = /^(?:colou?r|visibility|(?:is_?)?(?:private|archived)|namespace|default_branch|mime_?type)$/i;
const OF_STAFF_OR_PATIENTS =
  /^(?:employee|worker|staff|patient|encounter|payroll|candidate|equity|bonus|mrn|hire_?date|job_?title|marital|salary|diagnos|blood|dob$|birth|flsa|employment|compensation|wage|pay_?(?:type|period|frequency|schedule|basis)|pay(?:ment)?_?unit)/i;
const OF_INSURANCE = /^(?:insur|coverage|payor|copay|deductible|group_?number|rx_?bin)/i;
/** A sum of money, or something about a body. */
const MEASURE =
  /^(?:amount|annual|base|gross|net|rate|weight|height|kg|lbs?|cm|bpm|age|pulse|temperature|dose|reading|signing|equity|expected|conditions?|problems?|procedures?)$/;
const CLINICAL_SYSTEM = /snomed|loinc|icd|rxnorm|\bcpt|\bndc|\bcvx|marital/i;
/** ICD-10's `F31.9`, which needs no system beside it to be read. */
const DIAGNOSIS_CODE = /^[A-Z]\d\d\.\d[\dA-Z]{0,3}$/;
/** ICD-10's `I10`, LOINC's `4548-4` and SNOMED's digits. Other codes look the same, but have no `display`. */
const CLINICAL_CODE = /^(?:[A-Z]\d\d|\d{3,5}-\d|\d{6,18})$/;
/** Sorts of record that are never named for a person, and the groups of a workflow's states. */
const A_THING = /^(?:stage|warehouse|milestone|sprint|queue|triage|backlog|(?:un)?started)$/i;
const A_SITE = / (?:Warehouse|Store|Shop|Office|Depot|Branch|Plant|Factory|Hub|Room|Cent(?:er|re))$/;
const REPOSITORY_PATH = /^[\w.-]{1,39}\/[\w.-]{1,100}$/;
const OF_A_REPOSITORY = /^(?:default_branch|clone_url|fork|stargazers_count)$/;
const CELL_RANGE = /^(?:\w{1,31}!)?\$?[A-Z]{1,3}\$?\d{1,7}:\$?[A-Z]{1,3}\$?\d{1,7}$/;
/** Fields that hold free text on some servers, and one of a few choices, such as `too_expensive`, on others. */
const TEXT_OR_CHOICE = /^(?:feedback|motivo|motif)$/;
const CHOICE = /^[a-z]{2,16}(?:_[a-z]{2,16}){1,2}$/;
/** Up to three words that all have capitals, as a page or a list is named. */
const HEADING = /^[A-Z][a-z]{1,20}(?: [A-Z][a-z]{1,20}){0,2}$/;

const hasKey = ({ keys }: SiblingContext, pattern: RegExp): boolean =>
  keys.slice(0, MOST_SIBLINGS).some((key) => pattern.test(key));

const fits = (value: unknown, pattern: RegExp): value is string => typeof value === 'string' && pattern.test(value);

/** A label may add to what the name says, but never weaken it. */
const labelledValue: SiblingRule = (holder, ownKind, context) => {
  const labelled = (context.labelled ??= kindByLabels(holder, context));
  if (isSensitive(labelled)) return labelled;
  if (ownKind !== 'neutral') return ownKind;
  return labelled === 'neutral' && context.container === 'person' ? 'person' : labelled;
};

const clinicalCode: SiblingRule = ({ system, code, display }, ownKind, { container }) => {
  if (fits(code, DIAGNOSIS_CODE) || (display !== undefined && fits(code, CLINICAL_CODE))) return 'personal';
  if (typeof system === 'string' && CLINICAL_SYSTEM.test(system.slice(0, LONGEST_LABEL))) return 'personal';
  return container === 'person' ? 'person' : ownKind;
};

const commandArguments: SiblingRule = ({ command, cmd, name, args, sql, query }, ownKind) => {
  if (takesPassword(command ?? cmd ?? name, Array.isArray(args) ? args[0] : undefined)) return 'secret';
  // The parameters of a statement are the values that were left out of it.
  return typeof (sql ?? query) === 'string' ? 'person' : ownKind;
};

/** Beside a repository's name, its owner is part of its address, and mostly an organisation. */
const owner: SiblingRule = (holder, ownKind) =>
  (holder.repo ?? holder.repository) !== undefined && typeof holder.owner === 'string' ? 'descriptor' : ownKind;

const name: SiblingRule = ({ name: text, type, entityType, kind, object }, ownKind, context) => {
  const isOfAPerson = [type, entityType, kind, object].some((sort) => fits(sort, A_PERSON));
  if (isOfAPerson || hasKey(context, OF_AN_ACCOUNT)) return 'personal';
  const isSite = context.container === 'party' && fits(text, HEADING) && A_SITE.test(text) && hasOnlyCommonWords(text);
  const isThing = isSite || fits(type, A_THING) || hasKey(context, OF_A_PRODUCT) || hasKey(context, OF_A_THING);
  return isThing && context.container !== 'person' ? 'label' : ownKind;
};

const title: SiblingRule = (holder, ownKind, context) => {
  const isHeading = fits(holder.title, HEADING) && hasOnlyCommonWords(holder.title);
  return isHeading || hasKey(context, OF_A_PRODUCT) ? 'label' : ownKind;
};

const measure: SiblingRule = (_, ownKind, context) =>
  hasKey(context, OF_STAFF_OR_PATIENTS) ? 'confidential' : ownKind;

/** As `emails` may be, whose ids and types then stay. */
const isListOfRecords = (value: unknown): boolean =>
  Array.isArray(value) && typeof value[0] === 'object' && value[0] !== null && ('id' in value[0] || 'type' in value[0]);

const address: SiblingRule = (cell, ownKind) =>
  fits(cell.address, CELL_RANGE) || ('value' in cell && fits(cell.address, CELL_ADDRESS)) ? 'descriptor' : ownKind;

const fullName: SiblingRule = (holder, ownKind, context) => {
  const isOfAThing = context.container === 'label' || hasKey(context, OF_A_REPOSITORY);
  return isOfAThing && fits(holder.full_name, REPOSITORY_PATH) ? 'descriptor' : ownKind;
};

function isChoice(value: unknown): boolean {
  return fits(value, CHOICE) && hasOnlyCommonWords(value) && !HEALTH_WORD.test(value.replaceAll('_', ' '));
}

const SIBLING_RULES: readonly (readonly [member: RegExp, SiblingRule])[] = [
  [/values?$|^(?:val|input|equals|eq|contains)$/i, labelledValue],
  [/^data$/, (holder, ownKind) => ('mimeType' in holder || 'media_type' in holder ? 'prose' : ownKind)],
  [/^(?:code|display|slug)$/, clinicalCode],
  [/^(?:args|arguments|params|parameters|bindings|binds)$/, commandArguments],
  [/^owner$/, owner],
  [
    /^(?:member|policy)_?(?:id|number)$/i,
    (_, ownKind, context) => (hasKey(context, OF_INSURANCE) ? 'personal' : ownKind),
  ],
  [/^name$/i, name],
  // In a shop, the handle is the title as it stands in a URL.
  [/^handle$/, (holder, ownKind) => ('title' in holder && !('name' in holder) ? 'label' : ownKind)],
];

/** The rule for a member of this name, if its siblings can say more of it than its name does. */
export function siblingRuleFor(key: string, ownKind: FieldKind): SiblingRule | undefined {
  if (key === 'title' && ownKind === 'prose') return title;
  if (key === 'address' && ownKind === 'personal') return address;
  if (key === 'full_name' && ownKind === 'personal') return fullName;
  if (ownKind === 'prose' && TEXT_OR_CHOICE.test(key))
    return (holder, _, { container }) => (container === 'neutral' && isChoice(holder[key]) ? 'label' : ownKind);
  if (ownKind === 'personal') return (holder) => (isListOfRecords(holder[key]) ? 'confidential' : ownKind);
  if (isSensitive(ownKind)) return undefined;
  const tail = key.slice(-LONGEST_LABEL);
  const rule = SIBLING_RULES.find(([member]) => member.test(tail))?.[1];
  // In a name that no rule knows, any word may be the head: `ratePerHour`.
  const heads = ownKind === 'neutral' ? wordsOf(tail) : wordsOf(tail).slice(-1);
  return rule ?? (heads.some((word) => MEASURE.test(word)) ? measure : undefined);
}
