import { hasOnlyCommonWords } from '../people/common-words.js';
import { HEALTH_WORD } from '../people/health-words.js';
import { mayBeSql } from '../sql/openings.js';
import { takesPassword } from '../values/redis.js';
import { wordsOf } from '../fields/classify-field.js';
import type { FieldKind } from '../fields/field-kinds.js';
import { isSensitive } from '../fields/field-verdict.js';
import { kindByLabels, LONGEST_LABEL, MOST_SIBLINGS, type Fields, type SiblingContext } from '../fields/siblings.js';
import { CELL_ADDRESS } from '../fields/tables.js';
import { accountNumber, ACCOUNT_KEY, bareNumber, transferParty } from './accounts.js';
import { clinicalCode, display, displayName, isAboutPerson, isStructuredName, namePart, subject } from './people.js';
import { fits, hasKey, type SiblingRule } from './rule.js';
import { isMarkedSecret, MARKED_MEMBER } from './secret-marks.js';

const OF_A_PRODUCT = /^(?:sku|vendor|brand|product_?type|variants|isbn|(?:unit_?)?price|stock|percent_off)$/i;
const OF_A_THING = /^(?:colou?r|visibility|(?:is_?)?(?:private|archived)|namespace|default_branch|mime_?type)$/i;
const OF_STAFF_OR_PATIENTS =
  /^(?:employee|worker|staff|patient|encounter|payroll|candidate|equity|bonus|mrn|hire_?date|job_?title|marital|salary|diagnos|blood|dob$|birth|flsa|employment|compensation|wage|pay_?(?:type|period|frequency|schedule|basis)|pay(?:ment)?_?unit)/i;
const OF_INSURANCE = /^(?:insur|coverage|payor|copay|deductible|group_?number|rx_?bin)/i;
/** A sum of money, or something about a body. */
const MEASURE =
  /^(?:amount|annual|base|gross|net|rate|weight|height|kg|lbs?|cm|bpm|age|pulse|temperature|dose|reading|signing|equity|expected|conditions?|problems?|procedures?)$/;
/** Sorts of record that are never named for a person, and the groups of a workflow's states. */
const A_THING = /^(?:stage|warehouse|milestone|sprint|queue|triage|backlog|(?:un)?started)$/i;
const A_SITE = / (?:Warehouse|Store|Shop|Office|Depot|Branch|Plant|Factory|Hub|Room|Cent(?:er|re))$/;
const REPOSITORY_PATH = /^[\w.-]{1,39}\/[\w.-]{1,100}$/;
const OF_A_REPOSITORY = /^(?:default_branch|clone_url|fork|stargazers_count)$/;
const COMMIT = /^[\da-f]{40}$/;
const CELL_RANGE = /^(?:\w{1,31}!)?\$?[A-Z]{1,3}\$?\d{1,7}:\$?[A-Z]{1,3}\$?\d{1,7}$/;
/** Fields that hold free text on some servers, and one of a few choices, such as `too_expensive`, on others. */
const TEXT_OR_CHOICE = /^(?:feedback|motivo|motif)$/;
const CHOICE = /^[a-z]{2,16}(?:_[a-z]{2,16}){1,2}$/;
/** `account_details` may be no more than the account's number. */
const PARTICULARS = /(?:details?|info(?:rmation)?)$/i;
/** Of a check on a card's code or address. */
const VERDICT = /^(?:pass|fail|unavailable|unchecked)$/;
/** Up to three words that all have capitals, as a page or a list is named. */
const HEADING = /^[A-Z][a-z]{1,20}(?: [A-Z][a-z]{1,20}){0,2}$/;

/** A label may add to what the name says, but never weaken it. */
const labelledValue: SiblingRule = (holder, ownKind, context) => {
  const labelled = (context.labelled ??= kindByLabels(holder, context));
  if (isSensitive(labelled)) return labelled;
  if (ownKind !== 'neutral') return ownKind;
  // FHIR's identifiers need not name a system. Those of things say in a word what they are, such as `ISBN`.
  if (/^identifiers?$/.test(context.parent) && typeof holder.type !== 'string') return 'personal';
  return labelled === 'neutral' && context.container === 'person' ? 'person' : labelled;
};

const STATEMENT = /^(?:sql|query|statement|stmt|text|sql_?(?:query|statement|text))$/i;

/** Its parameters are its literals, and go as those do. */
function isBesideSql(holder: Fields, { keys }: SiblingContext): boolean {
  return keys
    .slice(0, MOST_SIBLINGS)
    .some((key) => STATEMENT.test(key) && typeof holder[key] === 'string' && mayBeSql(holder[key]));
}

const commandArguments: SiblingRule = (holder, ownKind, context) => {
  const { command, cmd, name, args, sql, query } = holder;
  if (isBesideSql(holder, context)) return 'personal';
  if (takesPassword(command ?? cmd ?? name, Array.isArray(args) ? args[0] : undefined)) return 'secret';
  // In another query language too, they are values that were left out of the query.
  return typeof (sql ?? query) === 'string' ? 'person' : ownKind;
};

/** Beside a repository's name, its owner is part of its address, and mostly an organisation. */
const owner: SiblingRule = (holder, ownKind) =>
  (holder.repo ?? holder.repository) !== undefined && typeof holder.owner === 'string' ? 'descriptor' : ownKind;

const name: SiblingRule = (holder, ownKind, context) => {
  const { name: text, type } = holder;
  if (isAboutPerson(holder, context)) return 'personal';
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

const choice: SiblingRule = (_, ownKind, { container }, value) => {
  const isChoice = fits(value, CHOICE) && hasOnlyCommonWords(value) && !HEALTH_WORD.test(value.replaceAll('_', ' '));
  return container === 'neutral' && isChoice ? 'label' : ownKind;
};

const check: SiblingRule = (_, ownKind, __, value) => (fits(value, VERDICT) ? 'label' : ownKind);

const personalList: SiblingRule = (_, ownKind, __, value) => (isListOfRecords(value) ? 'confidential' : ownKind);

const SIBLING_RULES: readonly (readonly [member: RegExp, SiblingRule])[] = [
  [
    /^values$/,
    (holder, ownKind, context, value) =>
      isBesideSql(holder, context) ? 'personal' : labelledValue(holder, ownKind, context, value),
  ],
  [/values?$|^(?:val|input|equals|eq|contains)$/i, labelledValue],
  [/^data$/, (holder, ownKind) => ('mimeType' in holder || 'media_type' in holder ? 'prose' : ownKind)],
  [/^(?:code|slug)$/, clinicalCode],
  [/^display$/, display],
  [/^display_?name$/i, displayName],
  [/^(?:given|family|first|middle|last)$/i, namePart],
  [/^(?:number|num|no|nr)$/i, bareNumber],
  [/^(?:from|to|source)$/i, transferParty],
  [/^(?:args|arguments|(?:query_?|sql_?)?param(?:eter)?s|bindings|binds|bind_?(?:vars|values))$/i, commandArguments],
  [/^(?:before|after|head)$/, (_, ownKind, __, value) => (fits(value, COMMIT) ? 'digest' : ownKind)],
  [/^owner$/, owner],
  [
    /^(?:member|policy)_?(?:id|number)$/i,
    (_, ownKind, context) => (hasKey(context, OF_INSURANCE) ? 'personal' : ownKind),
  ],
  [/^name$/i, name],
  // In a shop, the handle is the title as it stands in a URL.
  [/^handle$/, (holder, ownKind) => ('title' in holder && !('name' in holder) ? 'label' : ownKind)],
];

function ruleByName(key: string, ownKind: FieldKind): SiblingRule | undefined {
  if (key === 'title' && ownKind === 'prose') return title;
  if (key === 'subject' && ownKind === 'prose') return subject;
  if (key === 'address' && ownKind === 'personal') return address;
  if (key === 'full_name' && ownKind === 'personal') return fullName;
  if (ownKind === 'prose' && TEXT_OR_CHOICE.test(key)) return choice;
  if (isSensitive(ownKind) && key.endsWith('_check')) return check;
  if (ownKind === 'personal') return personalList;
  if (isSensitive(ownKind)) return undefined;
  const tail = key.slice(-LONGEST_LABEL);
  if (ACCOUNT_KEY.test(wordsOf(tail.replace(PARTICULARS, '')).at(-1) ?? '')) return accountNumber;
  const rule = SIBLING_RULES.find(([member]) => member.test(tail))?.[1];
  // In a name that no rule knows, any word may be the head: `ratePerHour`.
  const heads = ownKind === 'neutral' ? wordsOf(tail) : wordsOf(tail).slice(-1);
  return rule ?? (heads.some((word) => MEASURE.test(word)) ? measure : undefined);
}

/** The rule for a member of this name, if its siblings or its shape can say more of it than its name does. */
export function siblingRuleFor(key: string, ownKind: FieldKind): SiblingRule | undefined {
  const rule = ruleByName(key, ownKind);
  const otherwise = rule ?? ((): FieldKind => ownKind);
  const tail = key.slice(-LONGEST_LABEL);
  if (ownKind !== 'secret' && MARKED_MEMBER.test(tail)) {
    return (holder, _, context, value) =>
      isMarkedSecret(holder, context) ? 'secret' : otherwise(holder, ownKind, context, value);
  }
  if (!isSensitive(ownKind) && /names?$/i.test(tail)) {
    return (holder, _, context, value) =>
      isStructuredName(value) ? 'confidential' : otherwise(holder, ownKind, context, value);
  }
  return rule;
}
