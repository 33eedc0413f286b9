import { fieldsOf, type Fields } from '../../methods/fields.js';
import type { Outcome } from '../../methods/outcome.js';
import type { Evidence } from '../evidence.js';
import { propertyNamesOf } from '../schema-names.js';
import { PYDANTIC_FAILURE, sdksSaying, type Form } from '../wording/sdks.js';

export const INVALID_REQUEST = -32600;
export const METHOD_NOT_FOUND = -32601;
export const INVALID_PARAMS = -32602;
const URL_ELICITATION_REQUIRED = -32042;
/** Header mismatch, missing client capability, unsupported revision. */
const PROTOCOL_REFUSAL: ReadonlySet<unknown> = new Set([-32020, -32021, -32022]);
const ZOD_ISSUES = /^(?:Error: )?\[\s*\{[^]*"code": ?"/;
const FIRST_STEP_OF_PATH = /"path": ?\[\s*"([^"]*)"/g;

export function isValidationError(error: unknown): boolean {
  const { code, name } = fieldsOf(error);
  return code === INVALID_PARAMS || name === 'ZodError' || name === '$ZodError';
}

/** The Python SDK words a model that fails inside the tool as it does the arguments, but titles the schema after those. */
function namesAnotherModel(text: string, { inputSchema }: Evidence): boolean {
  const model = PYDANTIC_FAILURE.exec(text)?.groups?.model;
  const { title } = fieldsOf(inputSchema);
  return model !== undefined && typeof title === 'string' && title !== model;
}

/** A low-level server that parses its own arguments sends Zod's issues. Those about other data name other fields. */
function listsIssuesOfArguments(text: string, { inputSchema }: Evidence): boolean {
  if (!ZOD_ISSUES.test(text)) return false;
  const declared = propertyNamesOf(inputSchema);
  const fields = Array.from(text.matchAll(FIRST_STEP_OF_PATH), ([, field = '']) => field);
  return fields.length > 0 && fields.every((field) => declared.has(field));
}

/** The outcome of an error, or of a result with `isError`. What was seen inside the server counts before any wording. */
export function failedOutcomeOf(reply: Fields, text: string, evidence: Evidence): Outcome {
  const { code } = fieldsOf(reply.error);
  if (code === URL_ELICITATION_REQUIRED) return 'input_required';
  if (PROTOCOL_REFUSAL.has(code)) return 'refused';
  if (evidence.toolExists === false) return 'unknown_tool';
  if (evidence.toolRan) {
    if (evidence.returnedError) return 'tool_error';
    // Anything else thrown past the SDK's own validation is the tool's fault, a validator's error included.
    return fieldsOf(evidence.thrown?.error).code === INVALID_PARAMS ? 'invalid_arguments' : 'crashed';
  }
  const says = (form: Form): boolean => sdksSaying(form, text).length > 0;
  if (says('badOutput') || namesAnotherModel(text, evidence)) return 'crashed';
  if (!evidence.toolExists && (code === METHOD_NOT_FOUND || says('unknownTool'))) return 'unknown_tool';
  if (says('badArguments') || code === INVALID_PARAMS || code === INVALID_REQUEST) return 'invalid_arguments';
  if (evidence.wasMalformed || isValidationError(evidence.thrown?.error)) return 'invalid_arguments';
  if (!evidence.thrown && listsIssuesOfArguments(text, evidence)) return 'invalid_arguments';
  return evidence.thrown || reply.error !== undefined || says('crash') ? 'crashed' : 'tool_error';
}
