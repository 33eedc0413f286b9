import { addErrorType, addUnanswered } from '../answers/answer.js';
import { fieldsOf, type Fields } from '../methods/fields.js';
import type { Unanswered } from '../methods/outcome.js';
import type { CallRecord } from '../methods/record.js';
import { troubleOf } from '../methods/retries.js';
import type { MethodRow, Oversize, Reading } from '../methods/row.js';
import { obeyUserRules } from '../methods/user-rules.js';
import { guard } from './diagnostics.js';

/** A reply; or the outcome of having none; or neither, for a request that is to be sent again and gets no span. */
export interface Ending {
  readonly reply?: Fields | undefined;
  readonly oversize?: Oversize;
  readonly outcome?: Unanswered | 'crashed' | undefined;
  /** What else the tap knows, such as an HTTP status. */
  readonly details?: CallRecord | undefined;
  /** The JSON-RPC error in the body of a refusal. */
  readonly rpcError?: unknown;
  readonly atMs?: number | undefined;
  /** The span is due now, even if a low-level server has yet to vouch for the tool. */
  readonly cannotWait?: boolean;
}

/** Completes a request's record. */
export function readEnding(row: MethodRow, reading: Reading, ending: Ending): void {
  const { reply, oversize, outcome, details, rpcError } = ending;
  const { record, attempt, side } = reading;
  Object.assign(record, details);
  if (reply) guard('reading a reply', () => row.readReply(reading, reply, oversize));
  else if (outcome === 'crashed') record.outcome = outcome;
  else if (outcome) addUnanswered(record, outcome);
  if (Number.isInteger(fieldsOf(rpcError).code)) {
    // The conventions go by the HTTP status only where there is no JSON-RPC code.
    record.errorType = undefined;
    addErrorType(record, { error: rpcError }, side);
  }
  row.conclude?.(reading);
  if (attempt && record.outcome) {
    attempt.trouble = troubleOf(record.outcome, record.unflaggedError === true, record.isEmpty === true);
  }
  obeyUserRules(record, reading.failure, reading.settings.rules);
}
