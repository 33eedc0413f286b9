import { fieldsOf, isFields, itemsOf, type Fields } from '../../methods/fields.js';
import type { Evidence } from '../evidence.js';
import { intentOf } from '../intent.js';
import { tellsReason } from '../reason.js';
import { BOOKS } from '../wording/books.js';
import type { FailureMember } from '../wording/members.js';
import { textReportsFailure } from './text.js';

const LONGEST_MESSAGE = 300;
const MOST_MEMBERS = 12;

/** An object's members, by what they say of how the call went. `status` is there only if it is a failed one. */
export type Report = Partial<Record<FailureMember, unknown>> & {
  opensWith?: FailureMember | undefined;
  hasOthers?: true;
};

const isFine = (words: string): boolean => words === '' || BOOKS.values().find(words.replace(/\.$/, '')) === 'fine';
const isFailedStatus = (value: unknown): boolean =>
  typeof value === 'string' && BOOKS.values().find(value) === 'failed';
const isHttpError = (code: unknown): boolean => typeof code !== 'object' && Number(code) >= 400 && Number(code) < 600;

/** A status may be a word or a code, and an outcome may be a status. */
function roleOf(name: string, value: unknown, answer: Fields): FailureMember | undefined {
  const role = BOOKS.failureMembers().find(name);
  if (role !== 'status' && role !== 'outcome') return role;
  if (typeof value === 'object') return 'outcome';
  if (typeof value === 'boolean') return name === 'status' && answer.message !== undefined ? 'verdict' : undefined;
  if (role === 'status' && Number.isInteger(Number(value))) return 'code';
  if (name === 'type' && answer.message === undefined) return undefined;
  if (isFailedStatus(value)) return 'status';
  return name === 'body' ? 'aside' : undefined;
}

export function reportOf(answer: Fields): Report {
  const report: Report = {};
  let members = 0;
  for (const name in answer) {
    if (++members > MOST_MEMBERS) return { ...report, identity: true };
    const value = answer[name];
    const role = roleOf(name, value, answer);
    if (members === 1) report.opensWith = role;
    if (role !== undefined) report[role] ??= value;
    if (value && (role === undefined || role === 'identity' || role === 'record')) report.hasOthers = true;
  }
  return report;
}

function isError(value: unknown): boolean {
  if (typeof value === 'string') return !isFine(value);
  if (!isFields(value)) return value === true;
  const { message, error, code, errorCode } = reportOf(value);
  const words = message ?? error;
  return typeof words === 'string' ? !isFine(words) : Boolean(Number(code) || (errorCode ?? value.type ?? value.code));
}

export function hasError({ error, errors, hasOthers }: Report, answer: Fields): boolean {
  if (isError(error) || isError(itemsOf(error)[0]) || (isHttpError(error) && !hasOthers)) return true;
  // The errors that a validator lists are its answer.
  if (!errors || answer.valid !== undefined) return false;
  const listed = Array.isArray(errors) ? errors : Object.values(fieldsOf(errors)).flat();
  return isError(listed[0]);
}

/** A message beside a code that is not a success's, or a message alone that reads as a failure. */
function hasErrorMessage({ message, code, errorCode, hasOthers }: Report): boolean {
  if (typeof message !== 'string') return !hasOthers && (isHttpError(code) || isError(itemsOf(message)[0]));
  if (isFine(message)) return false;
  if (isHttpError(code) || (typeof errorCode === 'string' ? !isFine(errorCode) : errorCode)) return true;
  if (hasOthers || (Number(code) >= 200 && Number(code) < 400)) return false;
  // Some services mean success by 0 and others failure, so there the words must be plain.
  const head = message.slice(0, LONGEST_MESSAGE);
  return textReportsFailure(head) || (Boolean(code) && tellsReason(`${typeof code === 'string' ? code : ''}: ${head}`));
}

/** Forms that are only ever an error, though they have an `id` or a `title`: JSON-RPC's, and RFC 9457's. */
function isStandardError(answer: Fields): boolean {
  if (answer.jsonrpc !== undefined) return isError(answer.error);
  const isProblem = answer.detail !== undefined || answer.type !== undefined;
  return isProblem && typeof answer.title === 'string' && isHttpError(answer.status) && answer.id === undefined;
}

const holdsData = (value: unknown): boolean =>
  typeof value === 'object' && value !== null && Object.values(value).some((member) => member !== null);

/** A record of something that failed starts with what it is. After an opening verdict, an id only echoes the request. */
function isRecord({ identity, date, status, error, opensWith }: Report, { name, title }: Fields): boolean {
  if (opensWith === 'verdict' || opensWith === 'error') return false;
  // So does a name beside an error and no status. A thrown error has a name of its own.
  const isNamed = (name ?? title) !== undefined && !isFailedStatus(name) && (!error || status !== undefined);
  return isNamed || (identity ?? date) !== undefined;
}

/** `{"ok":false}`, `{"error":"…"}` and their like. */
export function reportsFailure(report: Report, answer: Fields, call: Evidence): boolean {
  const { verdict, status, message } = report;
  if (verdict === true || report.exitCode === 0) return false;
  const hasWords = hasError(report, answer);
  if (report.flag === true || isStandardError(answer) || (verdict === false && hasWords)) return true;
  // With other members and no words, a failed status is that of the thing that was read.
  const saysFailed = verdict === false || (status !== undefined && (hasWords || !!message || !report.hasOthers));
  if (saysFailed) return !isRecord(report, answer) || intentOf(call).effect === 'writes';
  return (hasWords || hasErrorMessage(report)) && !isRecord(report, answer) && !holdsData(report.payload);
}
