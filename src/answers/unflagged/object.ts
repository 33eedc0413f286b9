import { lazy } from '../../privacy/lazy.js';
import { fieldsOf, isFields, itemsOf, type Fields } from '../../methods/fields.js';
import { tellsReason } from '../reason.js';
import { textReportsFailure } from './text.js';

type Role = 'verdict' | 'flag' | 'error' | 'errors' | 'status' | 'code' | 'errorCode' | 'message' | 'payload' | 'aside';

const NAMES_BY_ROLE: Readonly<Record<Role, string>> = {
  verdict: 'ok success successful succeeded is_success',
  flag: 'is_error has_error',
  error: 'error err exception fault error_message error_msg error_description erro erreur fehler 错误',
  errors: 'errors error_messages',
  status: 'status result object type stat outcome',
  code: 'code status_code http_status cod ret ret_code retcode infocode',
  errorCode: 'error_code err_code errcode errno error_type __type',
  message:
    'message msg errmsg err_msg ret_msg status_message status_msg detail details reason info information note stderr',
  payload: 'data results items',
  aside: 'body loc documentation_url request_id log_id trace_id timestamp path hint suggestion',
};

/** `error_code`, `errorCode`, `ErrorCode` and `Error Code`. */
function spellingsOf(name: string): string[] {
  const words = name.split('_').map((word) => word.charAt(0).toUpperCase() + word.slice(1));
  return [name, name.charAt(0) + words.join('').slice(1), words.join(''), words.join(' ')];
}
const ROLE_OF_NAME = lazy(
  () =>
    new Map(
      Object.entries(NAMES_BY_ROLE).flatMap(([role, names]) =>
        names.split(' ').flatMap((name) => spellingsOf(name).map((spelling) => [spelling, role as Role] as const)),
      ),
    ),
);

const FAILED_STATUS =
  /^(?:error|fail|failed|failure|(?:\w+_)?(?:error|denied)|not_found|unauthori[sz]ed|forbidden|rate_limited|invalid_\w+|over_\w+_limit|bad_request)$/i;
const NOT_AN_ERROR = /^(?:|none|null|nil|n\/a|ok|succe\w+|false|0|no errors?|成功)\.?$/i;
/** With these it is a record of something that failed, such as a job, and reading it succeeded. */
const RECORD_MEMBER = /^(?:id|uuid|name|title|number|level|\w+(?:_at|At)|(?:job|run|task|build|payment|order)_?[iI]d)$/;
const LONGEST_MESSAGE = 300;
const MOST_MEMBERS = 10;

/** An object's members, by what they say of how the call went. */
type Report = Partial<Record<Role, unknown>> & { hasOthers?: true };

function reportOf(answer: Fields): Report {
  const report: Report = {};
  let members = 0;
  for (const name in answer) {
    if (++members > MOST_MEMBERS) break;
    const role = ROLE_OF_NAME().get(name);
    const value = answer[name];
    if (role === undefined) report.hasOthers = true;
    else if (role !== 'status') report[role] ??= value;
    else if (typeof value === 'object') report.payload ??= value;
    else if (Number.isInteger(Number(value))) report.code ??= value;
    else if (name === 'type' && answer.message === undefined) report.hasOthers = true;
    else if (typeof value === 'string' && FAILED_STATUS.test(value)) report.status = value;
    else report.hasOthers = true;
  }
  return report;
}

function isError(value: unknown): boolean {
  if (typeof value === 'string') return !NOT_AN_ERROR.test(value);
  if (!isFields(value)) return value === true;
  const { message, error, code, errorCode } = reportOf(value);
  const words = message ?? error;
  return typeof words === 'string'
    ? !NOT_AN_ERROR.test(words)
    : Boolean(Number(code) || (errorCode ?? value.type ?? value.code));
}

const holdsData = (value: unknown): boolean =>
  typeof value === 'object' && value !== null && Object.values(value).some((member) => member !== null);
const isHttpError = (code: unknown): boolean => Number(code) >= 400 && Number(code) < 600;

/** A message beside a code that is not a success's, or a message alone that reads as a failure. */
function hasErrorMessage({ message, code, errorCode, hasOthers }: Report): boolean {
  if (typeof message !== 'string') return !hasOthers && (isHttpError(code) || isError(itemsOf(message)[0]));
  if (NOT_AN_ERROR.test(message)) return false;
  if (isHttpError(code) || (errorCode && !NOT_AN_ERROR.test(JSON.stringify(errorCode).replaceAll('"', ''))))
    return true;
  if (hasOthers || (Number(code) >= 200 && Number(code) < 400)) return false;
  // Some services mean success by 0 and others failure, so there the words must be plain.
  const head = message.slice(0, LONGEST_MESSAGE);
  return textReportsFailure(head) || (Boolean(code) && tellsReason(`${typeof code === 'string' ? code : ''}: ${head}`));
}

/** Forms that are only ever an error, though they have an `id` or a `title`: JSON-RPC's, and RFC 9457's. */
function isStandardError(answer: Fields): boolean {
  if (answer.jsonrpc !== undefined) return isError(answer.error);
  const isProblem = answer.detail !== undefined || answer.type !== undefined;
  return isProblem && typeof answer.title === 'string' && isHttpError(answer.status) && answer.id === undefined;
}

/** `{"ok":false}`, `{"error":"…"}` and their like, at the top of the answer. */
export function objectReportsFailure(value: unknown): boolean {
  if (!isFields(value)) return false;
  if (isStandardError(value)) return true;
  const report = reportOf(value);
  const { verdict, error } = report;
  if (verdict === true) return false;
  if (report.flag === true) return true;
  const errors = Array.isArray(report.errors) ? report.errors : Object.values(fieldsOf(report.errors)).flat();
  const hasError = isError(error) || isError(itemsOf(error)[0]) || (isError(errors[0]) && value.valid === undefined);
  if (verdict === false && hasError) return true;
  // With other members and no message, a failed status is that of the thing that was read.
  const saysFailed = report.status !== undefined && (!report.hasOthers || report.message !== undefined);
  if (verdict !== false && !saysFailed && !hasError && !hasErrorMessage(report)) return false;
  const names = Object.keys(value);
  // A record starts with what it is. After an opening verdict, an id or a name only echoes the request.
  const opensWithVerdict = verdict === false ? value[names[0]!] === false : hasError && value[names[0]!] === error;
  if (names.length > MOST_MEMBERS || (!opensWithVerdict && names.some((name) => RECORD_MEMBER.test(name))))
    return false;
  return verdict === false || !holdsData(report.payload);
}
