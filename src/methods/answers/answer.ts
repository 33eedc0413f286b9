import { parseEmbedded } from '../../privacy/embedded-json.js';
import type { Redaction } from '../../privacy/redaction.js';
import { ownText, type Safe } from '../../privacy/safe.js';
import { vouchClassName, vouchErrorCode } from '../../privacy/vouch.js';
import { fieldsOf, isFields, itemsOf, type Fields } from '../fields.js';
import { invalidFieldsIn } from './invalid-fields.js';
import type { Outcome, Unanswered } from '../outcome.js';
import type { CallRecord } from '../record.js';

/** What was seen beside the wire, where a throw, a rejected input and a returned `isError` look alike. */
export interface Evidence {
  /** False when the server has no such tool; absent when that is not known. */
  toolExists?: boolean | undefined;
  /** The tool's own function was entered. A low-level server has none to watch. */
  toolRan?: boolean;
  /** The tool's own function returned `isError`. */
  returnedError?: boolean;
  /** The arguments were not an object, which SDK 1.x answers as an internal error. */
  wasMalformed?: boolean;
  /** The result has no JSON, so it never reached the caller. */
  wasUnsendable?: boolean;
  thrown?: { readonly error: unknown };
  /** The property names in the tool's own input schema. */
  schemaNames?: (() => ReadonlySet<string>) | undefined;
}

export type Side = 'server' | 'client';

const METHOD_NOT_FOUND = -32601;
const INVALID_PARAMS = -32602;
const URL_ELICITATION_REQUIRED = -32042;
/** The conventions do not count these against a server. */
const CALLERS_FAULT: ReadonlySet<unknown> = new Set([-32700, -32600, METHOD_NOT_FOUND, INVALID_PARAMS, -32002]);
/** Header mismatch, missing client capability, unsupported revision. */
const PROTOCOL_REFUSAL: ReadonlySet<unknown> = new Set([-32020, -32021, -32022]);

const CODE_PREFIX = /^(?:MCP error -?\d+: )+/;
const NO_SUCH_TOOL = /^Tool [^]* (?:not found|disabled)$|^(?:Unknown tool|Tool not found)\b/i;
const BAD_INPUT = /^(?:Input validation error|Invalid (?:arguments|tools\/call request|params|parameters)\b)/i;
const BAD_OUTPUT =
  /^(?:Output validation error|Invalid tools\/call result|Invalid (?:structured content|task creation))/;
const LONGEST_ERROR_TEXT_READ = 8_192;

/** The result or error as the tool made it: without what protocol 2026-07-28 adds to every result. */
export function payloadOf(reply: Fields): unknown {
  const { result } = reply;
  if (!isFields(result) || result.resultType === undefined) return reply.error ?? result;
  const { resultType: _type, _meta, ...payload } = result;
  const { 'io.modelcontextprotocol/serverInfo': _server, ...meta } = fieldsOf(_meta);
  return Object.keys(meta).length > 0 ? { ...payload, _meta: meta } : payload;
}

function errorTextOf(reply: Fields): string {
  const text = fieldsOf(reply.error).message ?? fieldsOf(itemsOf(fieldsOf(reply.result).content)[0]).text;
  return typeof text === 'string' ? text.slice(0, LONGEST_ERROR_TEXT_READ).replace(CODE_PREFIX, '') : '';
}

function isValidationError(error: unknown): boolean {
  const { code, name } = fieldsOf(error);
  return code === INVALID_PARAMS || name === 'ZodError' || name === '$ZodError';
}

function failureOf(reply: Fields, text: string, evidence: Evidence): Outcome {
  const { code } = fieldsOf(reply.error);
  if (code === URL_ELICITATION_REQUIRED) return 'input_required';
  if (PROTOCOL_REFUSAL.has(code)) return 'refused';
  if (evidence.toolExists === false) return 'unknown_tool';
  if (evidence.toolRan) {
    if (evidence.returnedError) return 'tool_error';
    // Anything else thrown past the SDK's own validation is the tool's fault, a validator's error included.
    return fieldsOf(evidence.thrown?.error).code === INVALID_PARAMS ? 'invalid_arguments' : 'crashed';
  }
  if (BAD_OUTPUT.test(text)) return 'crashed';
  if (!evidence.toolExists && (code === METHOD_NOT_FOUND || NO_SUCH_TOOL.test(text))) return 'unknown_tool';
  if (BAD_INPUT.test(text) || code === INVALID_PARAMS || code === -32600) return 'invalid_arguments';
  if (evidence.wasMalformed || isValidationError(evidence.thrown?.error)) return 'invalid_arguments';
  if (evidence.thrown) return 'crashed';
  return reply.error === undefined ? 'tool_error' : 'crashed';
}

const EMPTY_TEXT = /^\s*(?:(?:\[\s*\]|\{\s*\}|null)\s*)?$/;

function holdsNothing(value: unknown): boolean {
  if (typeof value === 'string') return EMPTY_TEXT.test(value);
  if (typeof value !== 'object' || value === null) return value === null || value === undefined;
  return (Array.isArray(value) ? value : Object.keys(value)).length === 0;
}

function isEmptyResult(result: Fields): boolean {
  if (result.task !== undefined || result.taskId !== undefined) return false;
  const isBlank = (block: unknown): boolean => fieldsOf(block).type === 'text' && holdsNothing(fieldsOf(block).text);
  return holdsNothing(result.structuredContent) && itemsOf(result.content).every(isBlank);
}

/** Only from fields made for a code: the first word of an error's text may be anything. */
function errorCodeOf(reply: Fields, text: string, evidence: Evidence, rules: Redaction): Safe | undefined {
  const result = fieldsOf(reply.result);
  const holders = [result.structuredContent, result._meta, fieldsOf(reply.error).data, parseEmbedded(text)?.value];
  const candidates = holders.map(fieldsOf).flatMap((holder) => {
    const { error } = holder;
    return [holder.error_code, holder.errorCode, holder.code, fieldsOf(error).code, error];
  });
  const thrown = fieldsOf(evidence.thrown?.error);
  for (const candidate of [...candidates, thrown.code, fieldsOf(thrown.cause).code]) {
    const code = vouchErrorCode(candidate, rules);
    if (code) return code;
  }
  return undefined;
}

export function classNameOf(error: unknown, rules: Redaction): Safe | undefined {
  return vouchClassName((error as object | null | undefined)?.constructor?.name, rules);
}

export function addOutcome(record: CallRecord, reply: Fields, evidence: Evidence, side: Side, rules: Redaction): void {
  const result = fieldsOf(reply.result);
  if (evidence.wasUnsendable) {
    record.outcome = 'crashed';
    record.errorType = record.exceptionType = classNameOf(evidence.thrown?.error, rules);
    return;
  }
  if (reply.error === undefined && result.isError !== true) {
    record.outcome = result.resultType === 'input_required' ? 'input_required' : 'ok';
    if (record.outcome === 'ok') record.isEmpty = isEmptyResult(result);
    return;
  }
  const text = errorTextOf(reply);
  const outcome = (record.outcome = failureOf(reply, text, evidence));
  addErrorType(record, reply, side);
  if (outcome === 'tool_error' || outcome === 'crashed') record.errorCode = errorCodeOf(reply, text, evidence, rules);
  if (outcome === 'crashed' && evidence.thrown) record.exceptionType = classNameOf(evidence.thrown.error, rules);
  if (outcome === 'invalid_arguments' && evidence.schemaNames) {
    const fields = invalidFieldsIn(text, evidence.schemaNames());
    if (fields.length > 0) record.invalidFields = fields;
  }
}

/** As the conventions have it: by what went over the wire. */
export function addErrorType(record: CallRecord, reply: Fields, side: Side): void {
  if (reply.error === undefined) {
    if (fieldsOf(reply.result).isError === true) record.errorType = ownText('tool_error');
    return;
  }
  const { code } = fieldsOf(reply.error);
  // A thrown error's own numeric code is sent as it is, and a long one could be anything.
  const isCode = Number.isInteger(code) && Math.abs(code as number) < 100_000;
  if (isCode) record.rpcStatusCode = ownText(String(code));
  if (side === 'client' || !CALLERS_FAULT.has(code)) record.errorType = record.rpcStatusCode ?? ownText('_OTHER');
}

export function addUnanswered(record: CallRecord, outcome: Unanswered): void {
  record.outcome = outcome;
  record.errorType = ownText(String(record.httpStatusCode ?? outcome));
}
