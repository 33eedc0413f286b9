import { isFields, type Fields } from '../../methods/fields.js';
import { saysNothingFound } from './text.js';
import { either, wordSet } from '../patterns.js';
import { parsed } from '../success/printed-values.js';

const MOST_MEMBERS = 24;
const DEEPEST_ENVELOPE = 3;
const LONGEST_ECHO = 200;
/** How many members that we do not know may stand beside the lists, as an echo of the request. */
const MOST_ECHOES = 2;
const MOST_ECHOES_BESIDE_RESULTS = 5;

// Names are compared in lower case, without separators.
const RESULTS = wordSet(
  'results result items hits matches rows records data nodes edges documents docs value values entries bindings',
);
const MAY_SAY_NONE = wordSet('message msg result results data info note summary');
const WRAPPERS = wordSet('result results data content value response output items text');
/** They describe the search or the table, and may be full when nothing was found. */
const ABOUT_THE_SEARCH = either([
  /^(?:columns?|columnnames|columntypes|fields|headers?|schema|types|sort|orderby|included|suggestions|hints|tips|nextsteps)$/,
  /^(?:meta|metadata|responsemetadata|pagination|paging|pageinfo|links|stats|statistics|shards|usage|timerange|range|daterange|period|pageable|head|responseheader|facets|debug|timings?)$/,
  /^(?:query|filters?|params|parameters|criteria|request|search|keywords?$|sql$|jql$|available[a-z]+s$)|searched|applied|queried/,
]);
/** Empty when all went well, so they are no answer to a search. */
const SIDE_LIST =
  /(?:error|warning|failure|problem|conflict|violation|diagnostic|vulnerabilitie|notice|change)s$|^(?:missing|invalid|failed|skipped)|^(?:(?!related|matched|feed)\w+ed(?:ids|files|items)?)$/;
/** Settings are a record, and their empty lists were left unset. */
const SETTINGS = /(?:settings|config|configuration|preferences)$|^(?!search|query|request)\w+options$/;
const LIST_IN_SETTINGS = /^(?:include|exclude|ignore|extends|allow|deny)$/;
const COUNT =
  /^(?:total|count|size|found|returned|(?:num|numberof|total)\w+|\w+(?:count|found|total)|resultsizeestimate|nbhits)$/;
const RESULT_COUNT = /^(?:results?count|totalresults|resultsizeestimate)$/;
const PAGING =
  /page|cursor|token|offset|limit|^max|^start|^next|^prev|more$|^has(?:next|prev)|^(?:is)?(?:first|last|empty)$|truncated|incomplete|scanned|^skip/;
/** Where and when the search looked. */
const SCOPE =
  /^(?:q|term|pattern|directory|folder|namespace|owner|repo|repository|project|database|collection|index|from|to|since|until|end\w*|\w+(?:date|after|before)|days|topk|radius|threshold)$/;
const PAGING_OR_STATUS = either([
  PAGING,
  /^(?:ok|success|status|statuscode|code|errcode|object|kind|type|resulttype|resourcetype|apiversion|jsonrpc|infocode|done|url|self|href)$/,
  /^(?:took|timedout|timestamp|etag|expand|relation|requestid|traceid|odata\w*|source\w*|command)$|duration|elapsed|time(?:ms)?$/,
]);
const REMARK =
  /^(?:message|msg|errmsg|note|summary|info|hint|suggestion|text|content|results?|output|data|response|detail)$/;
const ADVICE = /^(?:hint|tip|suggestion|note|guidance|instructions|disclaimer)$/;
const NONE_STATUS = /^(?:(?:no|zero)[_ ](?:results?|data|match(?:es)?))$/i;
/** With one of these it is a record or an answer, and its empty lists are its members. */
const IDENTITY =
  /^(?:id|uuid|name|title|number|key|email|login|username|displayname|fullname|version|sha|createdat|updatedat|subject|body|answer|text|description|score)$/;
const ACKNOWLEDGEMENT =
  /^(?:valid|passed|healthy|clean|isclean|acknowledged|available|flagged|allowed|changes|exitcode|returncode|lastinsert\w+)$|affected|(?<!include)(?:created|updated|deleted)$|inserted/;
const REPORTS_A_CHANGE = /\b(?:creat|updat|delet|insert|remov|add|sav|clear|sent)(?:e|ed)?\b|^(?:drop|alter)\b/i;
const LIST_NAME = /[^su]s$|^(?:data|list|result)$/;
/** An envelope may carry another as a string. */
const EMPTY_JSON_LIST = /^\[\]$|^\{[^[]{0,300}\[\][^[]{0,300}\}$/;
const OPENS_JSON = /^[[{]/;
const UNFINISHED = /^(?:pending|running|queued|scheduled|processing|in.?progress)$/i;

interface Survey {
  emptyLists: number;
  /** A list named for results is empty, a count is zero, or a remark says that nothing was found. */
  isAboutResults?: boolean;
  saysSo?: boolean;
  countsNone?: boolean;
  countsSome?: boolean;
  /** Go writes an empty list as null, or leaves it out of its page. */
  mayLackList?: boolean;
  hasIdentity?: boolean;
  /** A status such as `scraping`. */
  mayBeUnderWay?: boolean;
  echoes: number;
}

const plainName = (name: string): string =>
  name
    .slice(0, 64)
    .toLowerCase()
    .replace(/[^a-z\d]/g, '');

/** A batch of searches answers with a list for each. */
function isEmptyList(list: readonly unknown[]): boolean {
  return list.every((item) => Array.isArray(item) && item.length === 0);
}

/** False if the value shows that something was found or done. */
function noteScalar(survey: Survey, name: string, value: unknown): boolean {
  if (ACKNOWLEDGEMENT.test(name)) return false;
  if (PAGING.test(name) || RESULT_COUNT.test(name)) survey.mayLackList = true;
  if (COUNT.test(name) && (typeof value !== 'string' || value === '0') && !PAGING_OR_STATUS.test(name)) {
    if (Number(value) === 0) survey.isAboutResults = survey.countsNone = true;
    else survey.countsSome = true;
    if (name === 'found' && value === false) survey.saysSo = true;
    // A total may count what lies before this page.
    return Number(value) <= 0 || name.startsWith('total') || name === 'size';
  }
  const text = typeof value === 'string' ? value : '';
  if ((REMARK.test(name) && saysNothingFound(text)) || (name === 'status' && NONE_STATUS.test(text))) {
    survey.saysSo = survey.isAboutResults = true;
    return true;
  }
  if (text.length > LONGEST_ECHO || OPENS_JSON.test(text)) return PAGING.test(name) || ADVICE.test(name);
  if (REMARK.test(name) || name === 'command' || name === 'status') {
    if (REPORTS_A_CHANGE.test(text) || UNFINISHED.test(text)) return false;
  }
  if ((name === 'status' || name === 'state') && /ing$/i.test(text)) survey.mayBeUnderWay = true;
  if (IDENTITY.test(name) && value !== '' && !(name === 'number' && value === 0)) survey.hasIdentity = true;
  // A figure or a true flag is more likely to be the answer itself, and a scope less.
  const weight = SCOPE.test(name) ? 0.5 : typeof value === 'string' || !value ? 1 : 2;
  if (value !== '' && !PAGING_OR_STATUS.test(name)) survey.echoes += weight;
  return true;
}

function noteMember(survey: Survey, name: string, value: unknown, depth: number): boolean {
  if (value === null || value === undefined) {
    if (LIST_NAME.test(name) && !SIDE_LIST.test(name)) survey.mayLackList = true;
    return true;
  }
  if (typeof value === 'string' && EMPTY_JSON_LIST.test(value))
    return noteMember(survey, name, parsed(value) ?? {}, depth);
  if (Array.isArray(value)) {
    if (!isEmptyList(value)) return (ABOUT_THE_SEARCH.test(name) && !name.endsWith('results')) || name === 'warnings';
    if (!SIDE_LIST.test(name) && !LIST_IN_SETTINGS.test(name)) survey.emptyLists += 1;
    // A cart or an order has items too.
    if (RESULTS.has(name) && !(name === 'items' && survey.hasIdentity)) survey.isAboutResults = true;
    return true;
  }
  if (!isFields(value)) return (ABOUT_THE_SEARCH.test(name) && !COUNT.test(name)) || noteScalar(survey, name, value);
  // GraphQL names its answer after the search.
  const isAside = ABOUT_THE_SEARCH.test(name) && !Object.keys(value).some((key) => RESULTS.has(key));
  if (!isAside && SETTINGS.test(name)) survey.hasIdentity = true;
  if (RESULTS.has(name) && Object.keys(value).length === 0) survey.mayLackList = true;
  return isAside || noteMembers(survey, value, depth + 1);
}

function noteMembers(survey: Survey, holder: Fields, depth: number): boolean {
  const names = Object.keys(holder);
  if (depth > DEEPEST_ENVELOPE || names.length > MOST_MEMBERS) return false;
  return names.every((name) => noteMember(survey, plainName(name), holder[name], depth));
}

/** The value inside `{ result: … }`, which SDKs and servers put around what is not an object. */
export function unwrapped(value: unknown): unknown {
  if (!isFields(value)) return value;
  const names = Object.keys(value);
  return names.length === 1 && WRAPPERS.has(names[0]!) ? value[names[0]!] : value;
}

function mayStateNone(name: string, value: unknown): boolean {
  if (name === 'status') return typeof value === 'string' && NONE_STATUS.test(value);
  if (typeof value === 'string') return MAY_SAY_NONE.has(name) || EMPTY_JSON_LIST.test(value);
  return value === 0 ? COUNT.test(plainName(name)) : name === 'found';
}

/** Saves most records the survey, which reads their members' names. */
function mayBeEnvelope(holder: Fields, depth: number): boolean {
  let members = 0;
  for (const name in holder) {
    if (++members > MOST_MEMBERS) return false;
    const value = holder[name];
    if (Array.isArray(value) ? isEmptyList(value) : mayStateNone(name, value)) return true;
    if (depth < DEEPEST_ENVELOPE && isFields(value) && mayBeEnvelope(value, depth + 1)) return true;
  }
  return false;
}

/** How GraphQL says that there is no such record. */
function isNullData(value: Fields): boolean {
  const answers = isFields(value.data) && Object.keys(value).length === 1 ? Object.values(value.data) : [];
  return answers.length > 0 && answers.every((answer) => answer === null);
}

/** An object whose lists are all empty, and whose other members only describe the search. */
export function isEmptyEnvelope(value: unknown): boolean {
  if (!isFields(value)) return false;
  if (!mayBeEnvelope(value, 0)) return isNullData(value);
  const survey: Survey = { emptyLists: 0, echoes: 0 };
  if (!noteMembers(survey, value, 0)) return false;
  // The total of a job counts what is still to come.
  if (survey.countsSome && survey.mayBeUnderWay) return false;
  const lacksList = survey.mayLackList && survey.countsNone && !survey.countsSome && survey.echoes <= 1;
  if (survey.emptyLists === 0 && !survey.saysSo && !lacksList) return false;
  if (survey.hasIdentity) return survey.isAboutResults === true && survey.echoes <= MOST_ECHOES;
  return survey.echoes <= (survey.isAboutResults ? MOST_ECHOES_BESIDE_RESULTS : MOST_ECHOES);
}
