import { Exposure, WORD } from '../privacy/exposure.js';
import type { Body } from '../privacy/redact-options.js';
import type { Redaction } from '../privacy/redaction.js';
import { ownText, replaceInSafe, type Safe } from '../privacy/safe.js';
import { isFields, type Fields } from './fields.js';
import { UNKNOWN_TOOL, wasAnswered } from './outcome.js';
import type { CallRecord } from './record.js';

type Field = keyof CallRecord;

const BODIES: readonly Body[] = ['arguments', 'result'];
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
  'conversationId',
  'taskId',
  'toolDefinitionHashes',
  'arguments',
  'result',
]);

const INNER_ERROR = /^(?:cause|errors?|response)$/i;
const MOST_MEMBERS = 30;
const OMITTED = ownText('…');
const OMISSIONS = /…(?:[^\p{L}\p{N}]*…)+/gu;

/** What a failure's attributes were read from. */
export interface Failure {
  readonly payload: unknown;
  readonly thrown?: unknown;
  /** An error often repeats them. */
  readonly args?: unknown;
  /** That of a tool which does not exist. */
  readonly name?: string;
}

/** A tool that the server does not have may be a withheld one, misspelt. A span without a tool withholds nothing. */
export function withholds(rules: Redaction, tool: string | undefined, body: Body): boolean {
  return tool !== undefined && rules.withholds(tool === UNKNOWN_TOOL ? undefined : tool, body);
}

const isData = (value: unknown): boolean => !isFields(value) || Object.getPrototypeOf(value) === Object.prototype;

/** An error's own facts, without the sockets and clients that it may point to. */
function factsOf(error: unknown, levels = 4): unknown {
  if (typeof error !== 'object' || error === null) return error;
  if (levels === 0) return undefined;
  // These need not be its own or enumerable.
  const { name, message, code, status, cause } = error as Fields;
  const members = [
    ...Object.entries({ name, message, code, status, cause }),
    ...Object.entries(error).slice(0, MOST_MEMBERS),
  ];
  const facts = members.filter(([key, value]) => value !== undefined && (isData(value) || INNER_ERROR.test(key)));
  return Object.fromEntries(facts.map(([key, value]) => [key, factsOf(value, levels - 1)]));
}

function outlineWithin(outline: Safe, exposure: Exposure, rules: Redaction): Safe | undefined {
  const unmatched = rules.extraPatterns.reduce(
    (text, pattern) => replaceInSafe(text, pattern, (found) => (found === '' ? found : OMITTED)),
    outline,
  );
  const shown = replaceInSafe(unmatched, WORD, (word) => (exposure.shows(word) ? word : OMITTED));
  return /\p{L}/u.test(shown) ? replaceInSafe(shown, OMISSIONS, () => OMITTED) : undefined;
}

/** The name's words may have been part of a match in the name as it was asked for. Strict mode lists no such words. */
function limitToolOutline(record: CallRecord, name: string | undefined, rules: Redaction): void {
  const isRemoved = name === undefined || rules.allowedFields !== undefined || rules.matchesExtraPattern(name);
  const words = record.toolOutline?.split(/[^A-Za-z]+|(?<=[a-z])(?=[A-Z])/) ?? [];
  if (isRemoved || words.some((word) => rules.matchesExtraPattern(word))) record.toolOutline = undefined;
}

function limitFailure(record: CallRecord, failure: Failure | undefined, rules: Redaction): void {
  const exposure = new Exposure(failure && [failure.payload, factsOf(failure.thrown)], rules);
  exposure.addEchoed(failure?.args, withholds(rules, record.tool, 'arguments'));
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

function maskLabels(record: CallRecord, rules: Redaction): void {
  const mask = (value: unknown): unknown =>
    typeof value === 'string' && rules.matchesExtraPattern(value) ? rules.maskName(value) : value;
  for (const [field, value] of Object.entries(record)) {
    if (!NOT_LABELS.has(field)) Reflect.set(record, field, Array.isArray(value) ? value.map(mask) : mask(value));
  }
}

/** Only the arguments' body vouches for an undeclared name, so one that it no longer shows is no invalid field either. */
export function narrowUndeclared(record: CallRecord, kept: Safe[] | undefined): void {
  const isGone = (name: Safe): boolean => record.undeclaredFields?.includes(name) === true && !kept?.includes(name);
  const fields = record.invalidFields?.filter((name) => !isGone(name));
  record.invalidFields = fields?.length ? fields : undefined;
  record.undeclaredFields = kept;
}

/** Takes out of a finished record all that the user's rules remove from the bodies that it was read from. */
export function obeyUserRules(record: CallRecord, failure: Failure | undefined, rules: Redaction): void {
  if (!rules.removesMore) return;
  const drop = (fields: readonly Field[]): void => fields.forEach((field) => delete record[field]);
  const { tool, outcome = 'error' } = record;
  const losesBody = BODIES.some((body) => record[body] !== undefined && withholds(rules, tool, body));
  if (losesBody) drop(['recordIds']);
  if (withholds(rules, tool, 'arguments')) {
    drop(OF_ARGUMENTS);
    narrowUndeclared(record, undefined);
  }
  // With no reply, the reason comes from the transport and not from a body.
  const hasReply = outcome === 'error' || wasAnswered(outcome) || failure !== undefined;
  if (withholds(rules, tool, 'result')) drop(hasReply ? [...OF_RESULT, ...OF_FAILURE] : OF_RESULT);
  if (hasReply && OF_FAILURE.some((field) => record[field] !== undefined)) limitFailure(record, failure, rules);
  if (record.toolOutline) limitToolOutline(record, failure?.name, rules);
  maskLabels(record, rules);
}
