import { isFields, type Fields } from '../../methods/fields.js';
import type { Evidence } from '../evidence.js';
import { intentOf } from '../intent.js';
import { errorOfCommand } from './command.js';
import { hasError, reportOf, reportsFailure } from './object.js';

const MOST_ITEMS = 100;
const DEEPEST_ERROR = 2;

/** An item of a list that says that it failed. The rows of a table, and dated records, are only what was read. */
function isFailedItem(item: unknown, call: Evidence): item is Fields {
  if (!isFields(item)) return false;
  const report = reportOf(item);
  if ((report.verdict !== false && report.status === undefined) || report.date !== undefined) return false;
  const { effect, runs } = intentOf(call);
  const hasWords = hasError(report, item) || !!report.message;
  if (runs === 'statement') return false;
  return report.verdict === false ? hasWords || effect !== 'reads' : hasWords && reportsFailure(report, item, call);
}

/** A member that may be any part of a record, so it must call itself an error and give the words. */
function isFailedMember(member: unknown, call: Evidence): member is Fields {
  if (!isFields(member)) return false;
  const report = reportOf(member);
  const { verdict, status, error, message, others } = report;
  const saysSo = verdict === false || status === 'error' ? (error ?? message) : !others && error;
  return !!saysSo && reportsFailure(report, member, call);
}

/** The first of several answers, if all of them failed. */
function firstOfAll(answers: readonly unknown[], hasFailed: typeof isFailedItem, call: Evidence): Fields | undefined {
  const [first] = answers;
  if (!hasFailed(first, call)) return undefined;
  return answers.slice(1, MOST_ITEMS).every((answer) => hasFailed(answer, call)) ? first : undefined;
}

/** A list with an item for each thing that was asked, under any name; or a member for each. */
function failureOfBatch(answer: Fields, call: Evidence): Fields | undefined {
  const members = Object.values(answer);
  const [list, ...otherLists] = members.filter((member) => Array.isArray(member) && isFields(member[0]));
  if (!Array.isArray(list)) return firstOfAll(members, isFailedMember, call);
  const failure = otherLists.length === 0 ? firstOfAll(list, isFailedItem, call) : undefined;
  return failure && answer.name === undefined && intentOf(call).effect !== 'reads' ? failure : undefined;
}

/** The part of a tool's JSON that says that the call failed: an object, or a command's own words. */
export function failureIn(value: unknown, call: Evidence, depth = 0): Fields | string | undefined {
  if (Array.isArray(value)) return firstOfAll(value, isFailedItem, call);
  if (!isFields(value)) return undefined;
  const report = reportOf(value);
  if (report.exitCode) {
    const output = Object.values(value).filter((member) => typeof member === 'string' && member !== value.command);
    const error = errorOfCommand(Number(report.exitCode), output.join('\n'), call);
    if (error !== undefined) return error;
  }
  if (reportsFailure(report, value, call)) return value;
  if (depth === DEEPEST_ERROR || (report.identity ?? report.date ?? report.record) !== undefined) return undefined;
  const { outcome, payload } = report;
  if (outcome || Array.isArray(payload)) return failureIn(outcome ?? payload, call, depth + 1);
  // Under `data` a status is a record's, but an error with nothing beside it is the call's.
  if (isFields(payload)) return payload.status === undefined && isFailedMember(payload, call) ? payload : undefined;
  return failureOfBatch(value, call);
}
