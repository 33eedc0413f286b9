import { isFields, type Fields } from '../../methods/fields.js';
import { parsed } from '../success/printed-values.js';
import { BOOKS } from '../wording/books.js';
import type { EnvelopeMember } from '../wording/members.js';
import { wordsIn } from '../wording/words.js';
import { saysNothingFound } from './text.js';

const MOST_MEMBERS = 24;
const DEEPEST_ENVELOPE = 3;
const LONGEST_ECHO = 200;
/** How many members that we do not know may stand beside the lists, as an echo of the request. */
const MOST_ECHOES = 2;
const MOST_ECHOES_BESIDE_RESULTS = 5;

const PLURAL = /[^su]s$/;
/** An envelope may carry another as a string. */
const EMPTY_JSON_LIST = /^\[\]$|^\{[^[]{0,300}\[\][^[]{0,300}\}$/;
const OPENS_JSON = /^[[{]/;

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

type Role = EnvelopeMember | undefined;

const roleOf = (name: string): Role => BOOKS.envelopeMembers().find(name);
const holdsResults = (role: Role): boolean => role === 'results' || role === 'holder';
const isCount = (role: Role): boolean => role === 'count' || role === 'resultCount';

/** A batch of searches answers with a list for each. */
function isEmptyList(list: readonly unknown[]): boolean {
  return list.every((item) => Array.isArray(item) && item.length === 0);
}

function statesNone(name: string, text: string): boolean {
  if (name === 'status') return BOOKS.values().find(text) === 'none';
  // Most strings are one word, and their names need not be looked up.
  const role = /[^!-~]/.test(text) ? roleOf(name) : undefined;
  return (role === 'remark' || holdsResults(role)) && saysNothingFound(text);
}

function noteCount(survey: Survey, name: string, value: unknown): boolean {
  if (Number(value) === 0) survey.isAboutResults = survey.countsNone = true;
  else survey.countsSome = true;
  if (value === false) survey.saysSo = true;
  // A total may count what lies before this page.
  return Number(value) <= 0 || /^(?:total|size)/i.test(name);
}

/** False if the value shows that something was found or done. */
function noteScalar(survey: Survey, name: string, role: Role, value: unknown): boolean {
  if (role === 'acknowledgement') return false;
  if (role === 'paging' || role === 'resultCount') survey.mayLackList = true;
  if (role === 'paging' || role === 'about') return true;
  if (isCount(role) && (typeof value !== 'string' || value === '0')) return noteCount(survey, name, value);
  const text = typeof value === 'string' ? value : '';
  if (statesNone(name, text)) return (survey.saysSo = survey.isAboutResults = true);
  if (text.length > LONGEST_ECHO || OPENS_JSON.test(text)) return role === 'remark';
  const mayTellDeed = role === 'remark' || role === 'holder' || name === 'status' || name === 'command';
  if (mayTellDeed && BOOKS.deeds().find(wordsIn(text))) return false;
  if ((name === 'status' || name === 'state') && text.endsWith('ing')) survey.mayBeUnderWay = true;
  if ((role === 'identity' || name === 'text') && value) survey.hasIdentity = true;
  // A figure or a true flag is more likely to be the answer itself, and a scope less.
  const weight = role === 'scope' ? 0.5 : text || !value ? 1 : 2;
  if (value !== '' && role !== 'plumbing') survey.echoes += weight;
  return true;
}

/** A map of results by any name, alone or with what describes its page: `{"prices":{},"cursor":null}`. */
function isLoneMap(name: string, names: readonly string[], depth: number): boolean {
  const isOfThePage = (role: Role): boolean => role === 'paging' || role === 'about' || isCount(role);
  const others = names.filter((other) => other !== name);
  return PLURAL.test(name) && (depth === 0 || others.length > 0) && others.map(roleOf).every(isOfThePage);
}

function noteMember(survey: Survey, name: string, value: unknown, depth: number, beside: string[] = []): boolean {
  if (typeof value === 'string' && EMPTY_JSON_LIST.test(value)) return noteMember(survey, name, parsed(value), depth);
  const role = roleOf(name);
  if (value === null || value === undefined) {
    if (role === 'holder' || (role !== 'side' && PLURAL.test(name))) survey.mayLackList = true;
    return true;
  }
  if (Array.isArray(value)) {
    if (!isEmptyList(value)) return role === 'about' && !/results$/i.test(name);
    if (role !== 'side' && role !== 'acknowledgement' && !/warnings$/i.test(name)) survey.emptyLists += 1;
    // A cart or an order has items too.
    if (holdsResults(role) && !(name === 'items' && survey.hasIdentity)) survey.isAboutResults = true;
    return true;
  }
  if (!isFields(value)) return noteScalar(survey, name, role, value);
  const names = Object.keys(value);
  if (names.length === 0 && (role === 'results' || (role === undefined && isLoneMap(name, beside, depth))))
    return noteMember(survey, name, [], depth);
  if (names.length === 0 && role === 'holder') survey.mayLackList = true;
  if (role === 'settings') survey.hasIdentity = true;
  // GraphQL names its answer after the search.
  const isAside = (role === 'about' || role === 'paging') && !names.some((inner) => roleOf(inner) === 'results');
  return isAside || noteMembers(survey, value, depth + 1);
}

function noteMembers(survey: Survey, holder: Fields, depth: number): boolean {
  const names = Object.keys(holder);
  if (depth > DEEPEST_ENVELOPE || names.length > MOST_MEMBERS) return false;
  return names.every((name) => noteMember(survey, name, holder[name], depth, names));
}

/** The value inside `{ result: … }`, which SDKs and servers put around what is not an object. */
export function unwrapped(value: unknown): unknown {
  if (!isFields(value)) return value;
  const names = Object.keys(value);
  return names.length === 1 && holdsResults(roleOf(names[0]!)) ? value[names[0]!] : value;
}

function mayBeNone(name: string, value: unknown, depth: number): boolean {
  if (typeof value === 'string') return EMPTY_JSON_LIST.test(value) || statesNone(name, value);
  if (Array.isArray(value)) return isEmptyList(value);
  if (!isFields(value)) return (value === 0 || value === false) && isCount(roleOf(name));
  const names = Object.keys(value);
  if (depth > DEEPEST_ENVELOPE || names.length > MOST_MEMBERS) return false;
  return names.length === 0 || names.some((inner) => mayBeNone(inner, value[inner], depth + 1));
}

/** How GraphQL says that there is no such record. */
function isNullData(value: Fields): boolean {
  const answers = isFields(value.data) && Object.keys(value).length === 1 ? Object.values(value.data) : [];
  return answers.length > 0 && answers.every((answer) => answer === null);
}

/** An object whose lists are all empty, and whose other members only describe the search. */
export function isEmptyEnvelope(value: Fields): boolean {
  // This saves most records the survey, which looks up every member's name.
  if (!mayBeNone('', value, 0)) return isNullData(value);
  const survey: Survey = { emptyLists: 0, echoes: 0 };
  if (!noteMembers(survey, value, 0)) return false;
  // The total of a job counts what is still to come.
  if (survey.countsSome && survey.mayBeUnderWay) return false;
  const lacksList = survey.mayLackList && survey.countsNone && !survey.countsSome && survey.echoes <= 1;
  if (survey.emptyLists === 0 && !survey.saysSo && !lacksList) return false;
  if (survey.hasIdentity) return survey.isAboutResults === true && survey.echoes <= MOST_ECHOES;
  return survey.echoes <= (survey.isAboutResults ? MOST_ECHOES_BESIDE_RESULTS : MOST_ECHOES);
}
