import { fieldsOf, isFields, itemsOf, type Fields } from '../../methods/fields.js';
import type { Evidence } from '../evidence.js';
import { intentOf } from '../intent.js';
import { tellsReason } from '../reason.js';
import { BOOKS } from '../wording/books.js';
import type { FailureMember } from '../wording/members.js';
import { textReportsFailure } from './text.js';

const LONGEST_MESSAGE = 300;
const MOST_MEMBERS = 12;
/** An error may repeat a few of the arguments. With more beside it, it is a member of a record. */
const MOST_ECHOES = 3;

/** An object's members, by what they say of how the call went. `status` is there only if it is a failed one. */
export type Report = Partial<Record<FailureMember, unknown>> & {
  opensWith?: FailureMember | undefined;
  /** How many members say nothing of that. */
  others: number;
};

const isFine = (words: string): boolean => words === '' || BOOKS.values().find(words.replace(/\.$/, '')) === 'fine';
const isFailedStatus = (value: unknown): boolean =>
  typeof value === 'string' && BOOKS.values().find(value) === 'failed';
const isHttpError = (code: unknown): boolean => typeof code !== 'object' && Number(code) >= 400 && Number(code) < 600;

/** A status may be a word or a code, and an outcome may be a status. */
function roleOf(name: string, value: unknown, answer: Fields): FailureMember | undefined {
  const role = BOOKS.failureMembers().find(name);
  if (role === 'code' && isFailedStatus(value)) return 'errorCode';
  // An error may have its kind for a name or an id.
  if ((name === 'name' || name === 'id') && (answer.message ?? answer.details) && isFailedStatus(value)) return 'code';
  if (role === 'message' && isFields(value)) return 'aside';
  if (role !== 'status' && role !== 'outcome') return role;
  if (typeof value === 'object') return 'outcome';
  if (typeof value === 'boolean') return name === 'status' && answer.message !== undefined ? 'verdict' : undefined;
  if (role === 'status' && Number.isInteger(Number(value))) return 'code';
  if (name === 'type' && answer.message === undefined) return undefined;
  if (isFailedStatus(value)) return 'status';
  return name === 'body' ? 'aside' : undefined;
}

export function reportOf(answer: Fields): Report {
  const report: Report = { others: 0 };
  let members = 0;
  for (const name in answer) {
    if (++members > MOST_MEMBERS) return { ...report, identity: true };
    const value = answer[name];
    const role = roleOf(name, value, answer);
    if (members === 1) report.opensWith = role;
    if (role !== undefined) report[role] ??= value;
    if (value && (role === undefined || role === 'identity' || role === 'record')) report.others += 1;
  }
  return report;
}

function isError(value: unknown): boolean {
  if (typeof value === 'string') return !isFine(value);
  if (!isFields(value)) return value === true;
  const { message, error, errors, code, errorCode } = reportOf(value);
  const words = message ?? error ?? fieldsOf(itemsOf(errors)[0]).description;
  return typeof words === 'string' ? !isFine(words) : Boolean(Number(code) || (errorCode ?? value.type ?? value.code));
}

export function hasError({ error, errors = error, verdict, status, others }: Report, answer: Fields): boolean {
  // The errors that a validator gives are its answer.
  if ((!error && !errors) || answer.valid !== undefined) return false;
  if (isError(error) || (isHttpError(error) && !others)) return true;
  if (typeof errors === 'string') return errors.includes(' ') && textReportsFailure(errors);
  const listed = errors === error || Array.isArray(errors) ? itemsOf(errors) : Object.values(fieldsOf(errors)).flat();
  // Beside another list, they are the items that did not work.
  const isBesideItems = Object.values(answer).some((member) => member !== errors && itemsOf(member).length > 0);
  return (verdict === false || status !== undefined || !isBesideItems) && isError(listed[0]);
}

/** A message beside a code that is not a success's, or a message alone that reads as a failure. */
function hasErrorMessage({ message, code, errorCode, others }: Report): boolean {
  if (typeof message !== 'string') return !others && (isHttpError(code) || isError(itemsOf(message)[0]));
  if (isFine(message)) return false;
  if (isHttpError(code) || (typeof errorCode === 'string' ? !isFine(errorCode) : errorCode)) return true;
  if (others || (Number(code) >= 200 && Number(code) < 400)) return false;
  // Some services mean success by 0 and others failure, so there the words must be plain.
  const head = message.slice(0, LONGEST_MESSAGE);
  return textReportsFailure(head) || (Boolean(code) && tellsReason(`${typeof code === 'string' ? code : ''}: ${head}`));
}

/** Forms that are only ever an error, though they have an `id` or a `title`: JSON-RPC's, and RFC 9457's. */
function isStandardError(answer: Fields): boolean {
  if (answer.jsonrpc !== undefined) return isError(answer.error);
  const { id, status, title, detail, type, url } = answer;
  if (typeof title !== 'string' || !isHttpError(status) || id !== undefined) return false;
  return (detail ?? type) !== undefined || (url === undefined && tellsReason(title.slice(0, LONGEST_MESSAGE)));
}

const holdsData = (value: unknown): boolean =>
  typeof value === 'object' && value !== null && Object.values(value).some((member) => member !== null);

/** A record of something that failed starts with what it is. After an opening verdict, an id only echoes the request. */
function isRecord(
  { identity, date, status, code, error, others, opensWith }: Report,
  { name, title }: Fields,
): boolean {
  if (opensWith === 'verdict' || opensWith === 'error') return false;
  // So does a name beside an error and no status. A thrown error has a name of its own.
  const isNamed = (name ?? title) !== undefined && !isFailedStatus(name) && (!error || status !== undefined);
  const isFull = others > MOST_ECHOES && status !== 'error' && opensWith !== 'status' && code === undefined;
  return isNamed || isFull || (identity ?? date) !== undefined;
}

/** `{"ok":false}`, `{"error":"…"}` and their like. */
export function reportsFailure(report: Report, answer: Fields, call: Evidence): boolean {
  const { verdict, status, message } = report;
  if (verdict === true || report.exitCode === 0) return false;
  const hasWords = hasError(report, answer);
  if (report.flag === true || isStandardError(answer) || (verdict === false && hasWords)) return true;
  // With other members and no words, a failed status is that of the thing that was read.
  const saysFailed = verdict === false || (status !== undefined && (hasWords || !!message || !report.others));
  if (saysFailed) return !isRecord(report, answer) || intentOf(call).effect === 'writes';
  return (hasWords || hasErrorMessage(report)) && !isRecord(report, answer) && !holdsData(report.payload);
}
