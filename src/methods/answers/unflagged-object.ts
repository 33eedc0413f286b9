import { fieldsOf, isFields, itemsOf, type Fields } from '../fields.js';
import { tellsReason } from './reason.js';
import { textReportsFailure } from './unflagged-text.js';

const FAILED_STATUS = /^(?:error|fail|failed|failure)$/i;
const NOT_AN_ERROR = /^(?:|none|null|ok|success|false|0|no errors?)$/i;
/** With these it is a record of something that failed, such as a job, and reading it succeeded. */
const RECORD_MEMBER = /^(?:id|uuid|name|title|number|\w+(?:_at|At)|(?:job|run|task|build|payment|order)_?[iI]d)$/;
const ERROR_MEMBER = /^(?:message|msg|detail|code|status|data|documentation_url|(?:request|log|trace)_?[iI]d)$/;
const LONGEST_MESSAGE = 200;
const MOST_MEMBERS = 8;

function isError(value: unknown): boolean {
  if (typeof value === 'string') return !NOT_AN_ERROR.test(value);
  const { message, code, type } = fieldsOf(value);
  return typeof message === 'string' ? !NOT_AN_ERROR.test(message) : value === true || Boolean(code ?? type);
}

const holdsData = (value: unknown): boolean =>
  typeof value === 'object' && value !== null && Object.values(value).some((member) => member !== null);

/** A message beside a code that is not a success's, or a message alone that reads as a failure. */
function hasErrorMessage(answer: Fields): boolean {
  const message = answer.message ?? answer.msg ?? answer.errmsg ?? answer.detail;
  if (typeof message !== 'string' || NOT_AN_ERROR.test(message)) return false;
  const code = Number(answer.errcode ?? answer.statusCode ?? answer.status_code ?? answer.code ?? answer.status);
  if ((code >= 400 && code < 600) || (answer.errcode !== undefined && code !== 0)) return true;
  if (code === 0 || (code >= 200 && code < 400)) return false;
  if (!Object.keys(answer).every((name) => ERROR_MEMBER.test(name))) return false;
  return textReportsFailure(message) || (!Number.isNaN(code) && tellsReason(message.slice(0, LONGEST_MESSAGE)));
}

/** `{"ok":false}`, `{"error":"…"}` and their like, at the top of the answer. */
export function objectReportsFailure(value: unknown): boolean {
  if (!isFields(value)) return false;
  const { ok, success, successful } = value;
  const error = value.error ?? value.error_message ?? value.errorMessage ?? value['Error Message'];
  const errors = value.errorMessages ?? value.errors;
  const status = value.status ?? value.result;
  const verdict = ok ?? success ?? successful;
  if (verdict === true) return false;
  if (value.isError === true || value.object === 'error') return true;
  const saysFailed = typeof status === 'string' && FAILED_STATUS.test(status);
  const hasError = isError(error) || (isError(itemsOf(errors)[0]) && value.valid === undefined);
  if (verdict !== false && !saysFailed && !hasError && !hasErrorMessage(value)) return false;
  const names = Object.keys(value);
  if (verdict === false && hasError) return true;
  if (names.length > MOST_MEMBERS || names.some((name) => RECORD_MEMBER.test(name))) return false;
  return verdict === false || !holdsData(value.data ?? value.results ?? value.result ?? value.items);
}
