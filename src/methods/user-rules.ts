import { Exposure, WORD } from '../privacy/exposure.js';
import type { Redaction } from '../privacy/redaction.js';
import { ownText, replaceInSafe, type Safe } from '../privacy/safe.js';
import { isFields, type Fields } from './fields.js';
import type { CallRecord } from './record.js';

type Field = keyof CallRecord;

const OF_ARGUMENTS: readonly Field[] = ['arguments', 'argumentsTruncated'];
const OF_RESULT: readonly Field[] = ['result', 'resultTruncated', 'unflaggedError'];
/** What is read from the words of a failure. */
const OF_FAILURE: readonly Field[] = ['errorCode', 'errorReason', 'errorOutline', 'upstreamStatus', 'invalidFields'];

/** Words and digests of our own, which a pattern can match only by chance, and the bodies, which are JSON. */
const NOT_LABELS: ReadonlySet<string> = new Set<Field>([
  'method',
  'operation',
  'outcome',
  'effect',
  'repeat',
  'retry',
  'retryScope',
  'continuation',
  'argsHash',
  'hashKeyId',
  'sessionId',
  'taskId',
  'arguments',
  'result',
]);

const OMITTED = ownText('…');
const OMISSIONS = /…(?:[^\p{L}\p{N}]*…)+/gu;

/** Kept beside the record, which holds nothing raw. */
const failures = new WeakMap<CallRecord, readonly unknown[]>();

/** Notes what a failure's attributes were read from, so that they can be held to rules that are not known yet. */
export function noteFailure(record: CallRecord, resultOrError: unknown, thrown?: unknown): void {
  failures.set(record, [resultOrError, thrown]);
}

export function forgetFailure(record: CallRecord): void {
  failures.delete(record);
}

/** An error's own facts, without the sockets and clients that it may point to. */
function factsOf(error: unknown, levels = 4): unknown {
  if (!isFields(error)) return error;
  const { name, message, code, status, statusCode, cause, response }: Fields = error;
  const flat = Object.entries(error).filter(([, value]) => typeof value !== 'object');
  const nested = levels > 0 && { cause: factsOf(cause, levels - 1), response: factsOf(response, 0) };
  return { ...Object.fromEntries(flat), name, message, code, status, statusCode, ...nested };
}

function outlineWithin(outline: Safe, exposure: Exposure, rules: Redaction): Safe | undefined {
  const unmatched = rules.extraPatterns.reduce(
    (text, pattern) => replaceInSafe(text, pattern, (found) => (found === '' ? found : OMITTED)),
    outline,
  );
  const shown = replaceInSafe(unmatched, WORD, (word) => (exposure.shows(word) ? word : OMITTED));
  return /\p{L}/u.test(shown) ? replaceInSafe(shown, OMISSIONS, () => OMITTED) : undefined;
}

function limitFailure(record: CallRecord, failure: readonly unknown[] | undefined, rules: Redaction): void {
  const exposure = new Exposure(failure && [failure[0], factsOf(failure[1])], rules);
  const { errorCode, errorReason, errorOutline, upstreamStatus, invalidFields } = record;
  if (errorCode !== undefined && !exposure.shows(errorCode)) record.errorCode = undefined;
  if (upstreamStatus !== undefined && !exposure.shows(String(upstreamStatus))) record.upstreamStatus = undefined;
  record.errorOutline = errorOutline && outlineWithin(errorOutline, exposure, rules);

  // Field names come from the tool's schema, so strict mode keeps them, as it keeps a body's keys.
  const fields = invalidFields?.filter((path) => !exposure.removes(path));
  record.invalidFields = fields?.length ? fields : undefined;

  // A reason is one of our own words. It goes when it would give away the code, status or message that went.
  const grounds = [errorReason, errorCode, upstreamStatus].filter((ground) => ground !== undefined);
  const spellsLostCode = record.errorCode === undefined && errorCode?.toLowerCase() === errorReason;
  if (exposure.hidesWording || spellsLostCode || grounds.some((ground) => exposure.removes(String(ground)))) {
    record.errorReason = undefined;
  }
}

function maskLabels(record: Record<string, unknown>, rules: Redaction): void {
  const mask = (value: unknown): unknown =>
    typeof value === 'string' && rules.matchesExtraPattern(value) ? rules.maskName(value) : value;
  for (const [field, value] of Object.entries(record)) {
    if (!NOT_LABELS.has(field)) record[field] = Array.isArray(value) ? value.map(mask) : mask(value);
  }
}

/** Takes out of a finished record all that the user's rules remove from the bodies that it was read from. */
export function obeyUserRules(record: CallRecord, rules: Redaction): void {
  if (!rules.removesMore) return;
  const drop = (fields: readonly Field[]): void => fields.forEach((field) => delete record[field]);
  const { tool = '' } = record;
  if (rules.withholds(tool, 'arguments')) drop(OF_ARGUMENTS);
  if (rules.withholds(tool, 'result')) drop([...OF_RESULT, ...OF_FAILURE]);
  if (OF_FAILURE.some((field) => record[field] !== undefined)) limitFailure(record, failures.get(record), rules);
  maskLabels(record, rules);
}

/** A copy that can be held to other rules than the original was. */
export function copyOfRecord(record: CallRecord): CallRecord {
  const copy = { ...record };
  const failure = failures.get(record);
  if (failure) failures.set(copy, failure);
  return copy;
}
