import type { Redaction } from '../privacy/redaction.js';
import { ownText, type Safe } from '../privacy/safe.js';
import { vouchClassName } from '../privacy/vouch.js';
import { fieldsOf, isFields, type Fields } from '../methods/fields.js';
import type { Unanswered } from '../methods/outcome.js';
import type { CallRecord } from '../methods/record.js';
import { complaintOf, errorTextOf, LONGEST_ERROR_TEXT } from './failure/complaint.js';
import type { Evidence } from './evidence.js';
import { addExplanation, addRpcReason } from './failure/explanation.js';
import { failedOutcomeOf, INVALID_PARAMS, INVALID_REQUEST, METHOD_NOT_FOUND } from './failure/outcome.js';
import { sdksSaying } from './wording/sdks.js';
import { intentOf } from './intent.js';
import { addSizes } from './sizes.js';
import { isBlankResult, verdictOn, type Verdict } from './success/verdict.js';
import { isOnlyOutput } from './unflagged/command.js';
import { addThrowSite } from './failure/throw-site.js';
import { reasonOfRefusal } from './failure/upstream-status.js';

export type { Evidence } from './evidence.js';
export type Side = 'server' | 'client';

/** The conventions do not count these against a server. */
const CALLERS_FAULT: ReadonlySet<unknown> = new Set([
  -32700,
  INVALID_REQUEST,
  METHOD_NOT_FOUND,
  INVALID_PARAMS,
  -32002,
]);

/** The result or error as the tool made it: without what protocol 2026-07-28 adds to every result. */
export function payloadOf(reply: Fields): unknown {
  const { result } = reply;
  if (!isFields(result) || result.resultType === undefined) return reply.error ?? result;
  const { resultType: _type, _meta, ...payload } = result;
  const { 'io.modelcontextprotocol/serverInfo': _server, ...meta } = fieldsOf(_meta);
  return Object.keys(meta).length > 0 ? { ...payload, _meta: meta } : payload;
}

export function classNameOf(error: unknown, rules: Redaction): Safe | undefined {
  return vouchClassName((error as object | null | undefined)?.constructor?.name, rules);
}

/** A write that answers with nothing has acknowledged it. So, for all we know, has a call that took something in. */
function foundNothing(verdict: Verdict, evidence: Evidence): boolean {
  if (verdict !== 'empty' && verdict !== 'void') return false;
  const { effect } = intentOf(evidence);
  return effect ? effect === 'reads' : verdict === 'empty' || Object.keys(fieldsOf(evidence.args)).length === 0;
}

function addSuccess(record: CallRecord, reply: Fields, evidence: Evidence, rules: Redaction): void {
  const result = fieldsOf(reply.result);
  record.outcome = result.resultType === 'input_required' ? 'input_required' : 'ok';
  if (record.outcome !== 'ok') return;
  const usersVerdict = evidence.isEmpty?.();
  // What the user calls empty did not fail, however it is worded.
  if (usersVerdict === true || evidence.withholdsText) {
    // Unread text may or may not say that it found nothing.
    record.isEmpty =
      usersVerdict ?? (intentOf(evidence).effect === 'writes' ? false : isBlankResult(result) || undefined);
    return;
  }
  const verdict = verdictOn(result, evidence);
  record.isEmpty = usersVerdict ?? foundNothing(verdict, evidence);
  if (typeof verdict === 'string') return;
  const written = errorTextOf(reply);
  // A tool that gives back what it was sent, or what a command printed, says nothing of its own.
  const isEcho = verdict.text && Object.values(fieldsOf(evidence.args)).includes(verdict.text);
  if (isEcho || isOnlyOutput(written, evidence)) return;
  record.unflaggedError = true;
  const text = verdict.text.slice(0, LONGEST_ERROR_TEXT) || written;
  addExplanation(record, text, complaintOf(reply, text, undefined, verdict.json), evidence, rules);
}

function addFailure(record: CallRecord, reply: Fields, evidence: Evidence, rules: Redaction): void {
  const text = errorTextOf(reply);
  const thrown = evidence.thrown?.error;
  record.outcome = failedOutcomeOf(reply, text, evidence);
  if (record.outcome === 'crashed' && evidence.thrown) {
    record.exceptionType = classNameOf(thrown, rules);
    addThrowSite(record, thrown, rules);
  }
  if (record.outcome === 'input_required' || evidence.withholdsText) return;
  addExplanation(record, text, complaintOf(reply, text, thrown), evidence, rules);
  // The Python SDK 1.x wraps a crash as it does a deliberate error, but no tool raises a bug on purpose.
  const wasCaught = record.outcome === 'tool_error' && !evidence.toolRan && sdksSaying('wrapper', text).length > 0;
  if (wasCaught && record.errorReason === 'bug') record.outcome = 'crashed';
}

/** Reads a tool's reply: its outcome and sizes, whether it found anything, and why it failed. */
export function addOutcome(record: CallRecord, reply: Fields, evidence: Evidence, side: Side, rules: Redaction): void {
  if (evidence.wasUnsendable) {
    record.outcome = 'crashed';
    record.errorReason = 'bug';
    record.errorType = record.exceptionType = classNameOf(evidence.thrown?.error, rules);
    return;
  }
  addSizes(record, reply);
  if (reply.error === undefined && fieldsOf(reply.result).isError !== true) {
    addSuccess(record, reply, evidence, rules);
    return;
  }
  addErrorType(record, reply, side);
  addFailure(record, reply, evidence, rules);
}

/** The reason and upstream status of a JSON-RPC error, for a method other than `tools/call`. */
export function addReason(record: CallRecord, reply: Fields, thrown?: unknown): void {
  if (reply.error === undefined) return;
  addRpcReason(record, fieldsOf(reply.error).code, complaintOf(reply, errorTextOf(reply), thrown));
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
  if (isCode) record.rpcStatusCode = ownText(code as number);
  if (side === 'client' || !CALLERS_FAULT.has(code)) record.errorType = record.rpcStatusCode ?? ownText('_OTHER');
}

/** Reads the record's HTTP status, and keeps an error type that a tap gave it, so set those first. */
export function addUnanswered(record: CallRecord, outcome: Unanswered): void {
  record.outcome = outcome;
  record.errorType ??= ownText(record.httpStatusCode ?? outcome);
  record.errorReason ??= record.errorType === 'timeout' ? 'timeout' : reasonOfRefusal(record.httpStatusCode);
}
