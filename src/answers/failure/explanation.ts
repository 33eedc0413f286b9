import type { Redaction } from '../../privacy/redaction.js';
import type { Safe } from '../../privacy/safe.js';
import { vouchErrorCode, vouchListed } from '../../privacy/vouch.js';
import type { Outcome, Reason } from '../../methods/outcome.js';
import type { CallRecord } from '../../methods/record.js';
import { blamed, misusedArguments } from './blame.js';
import type { Complaint } from './complaint.js';
import type { Evidence } from '../evidence.js';
import { INVALID_PARAMS, INVALID_REQUEST, METHOD_NOT_FOUND } from './outcome.js';
import { invalidFieldsIn } from './invalid-fields.js';
import { diagnose } from '../reason.js';
import { propertyNamesOf } from '../schema-names.js';
import { sdksSaying } from '../wording/sdks.js';

/** The messages of these quote the caller, so their words are not asked. */
const REASON_OF_OUTCOME: Partial<Record<Outcome | 'error', Reason>> = {
  unknown_tool: 'not_found',
  invalid_arguments: 'invalid_input',
  refused: 'unsupported',
};
const REASON_OF_RPC_CODE: ReadonlyMap<unknown, Reason> = new Map<unknown, Reason>([
  [-32700, 'invalid_input'],
  [INVALID_REQUEST, 'invalid_input'],
  [INVALID_PARAMS, 'invalid_input'],
  [-32001, 'timeout'],
  [-32002, 'not_found'],
]);

/** How a server that validates by itself opens. */
const OWN_REJECTION = /^.{0,80}\b(?:validation (?:errors?|failed)|invalid (?:arguments?|param\w+|input))(?::| for )/i;

export function addRpcReason(record: CallRecord, code: unknown, complaint: Complaint): void {
  const { reason, status } = diagnose(complaint);
  record.errorReason = code === METHOD_NOT_FOUND ? 'unsupported' : (reason ?? REASON_OF_RPC_CODE.get(code));
  record.upstreamStatus = status;
}

/** Only from members made for a code: the first word of an error's text may be anything. */
function errorCodeOf({ codes }: Complaint, rules: Redaction): Safe | undefined {
  for (const candidate of codes) {
    const code = vouchErrorCode(candidate, rules);
    if (code) return code;
  }
  return undefined;
}

/** A rejection may name an argument that the schema lacks. Such a name is vouched for only as an undeclared field. */
function addInvalidFields(
  record: CallRecord,
  text: string,
  { message, fields: listed }: Complaint,
  declared: ReadonlySet<string>,
  evidence: Evidence,
): void {
  const names = new Set([...declared, ...(record.undeclaredFields ?? [])]);
  const isRejection = (words: string): boolean =>
    OWN_REJECTION.test(words) || sdksSaying('badArguments', words).length > 0;
  const rejection = record.outcome === 'invalid_arguments' ? text : [text, message].find(isRejection);
  const fields =
    rejection === undefined
      ? [...listed, ...misusedArguments(message, evidence)].flatMap((name) => vouchListed(name, names) ?? [])
      : invalidFieldsIn(rejection, names, evidence.inputSchema);
  if (fields.length > 0) record.invalidFields = fields;
}

/** All that is read from the words of a failed call, whose outcome the record already has. */
export function addExplanation(
  record: CallRecord,
  text: string,
  complaint: Complaint,
  evidence: Evidence,
  rules: Redaction,
): void {
  record.errorReason = record.outcome && REASON_OF_OUTCOME[record.outcome];
  if (record.errorReason === undefined) {
    record.errorCode = errorCodeOf(complaint, rules);
    if (sdksSaying('badOutput', text).length > 0) record.errorReason = 'bug';
    else {
      addRpcReason(record, Number(record.rpcStatusCode), complaint);
      record.errorReason = blamed(record.errorReason, text, complaint.message, evidence);
    }
  }
  const isInvalid = record.errorReason === 'invalid_input';
  const names = isInvalid || evidence.outline ? propertyNamesOf(evidence.inputSchema) : new Set<string>();
  if (isInvalid) addInvalidFields(record, text, complaint, names, evidence);
  const code = record.errorCode;
  const outlineOf = (message: string): Safe | undefined =>
    evidence.outline?.(message, code ? new Set([...names, code]) : names);
  // Where the tool's own words show nothing, those that its SDK put before them still tell the kind of failure.
  record.errorOutline = evidence.outline && (outlineOf(complaint.message) ?? code ?? outlineOf(text));
}
