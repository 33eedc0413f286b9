import { fieldsOf, isFields, itemsOf, type Fields } from '../fields.js';
import { NO_MEANS } from './empty-wording.js';
import { compiled, either, inOrder } from './patterns.js';
import { tellsReason } from './reason.js';

const LONGEST_PLAIN_FAILURE = 400;
const HEAD = 160;

/** Every wording below has one of these near its start, and most answers have none. */
const WORTH_A_LOOK =
  /err|fail|fatal|exception|traceback|not |n't|unable|invalid|denied|unauth|forbidden|exceed|too |timed|required|missing|out of|unknown|unsupported|already|no |wrong|must |limit|provide|fehl|impossible|[^\0-\x7f]/i;
const DECORATION = /^(?:#+ Result\n)?[^\p{L}\p{N}]{0,8}/u;

/** Calls itself an error, whatever follows. */
const ANNOUNCED = either(
  [
    /^(?:(?:an? )?(?:unexpected|internal|api|http|database|sql|query|validation|connection|network|authentication|tool|execution|request|server|input|\w+ api) )?(?:error|exception)(?: \(?\d{3,5}\)?| \(\w+\)| \[\w+\])?\**(?:[:：\]]|\n\n?(?![=-]{3})| - )/,
    /^(?:[\w.]+[a-z](?:error|exception)|fatal): |^traceback \(most recent call last\)/,
    /^error (?:(?!handling|logging|reporting|tracking|monitoring)\w+ing|while|during|when|from|occurred)\b|^error in [\w-]+(?: tool)?: /,
    /^an? (?:\w+ )?(?:error|exception) (?:has )?occurred|^something went wrong/,
    /^(?:错误|錯誤|エラー|오류|ошибка|fehler|erreur|erro|errore) ?[:：]|^(?:ошибка при|fehler beim?|erreur lors|erro ao|error al|errore durante) /,
  ],
  'i',
);
const OUTCOME_OF_A_TRY =
  /(?:failed|timed out|not found|does not exist|already exists|is required|is too (?:long|large)|(?:is )?not (?:supported|configured|initialized|connected)|cannot be empty|is out of range)/;
/** Reads as a failure only when it is all that a short answer says. */
const STATED = either(
  [
    /^(?:sorry, )?(?:i )?(?:failed to|unable to|could not|couldn't|cannot|can't) \w/,
    /^(?:(?:access|permission) denied|unauthorized|forbidden|rate limit(?:ed| exceeded| reached)|too many requests|no such \w+|not (?:found|authenticated|authorized|connected|logged in)|authentication required)(?:[:.!,]| [-(]| (?:to|for) |$)/,
    /^(?:invalid|unsupported|unknown|missing required) (?:[\w-]+ ){0,2}[\w-]+(?:[:.] ?(?!\d|none)\S| ['"]|\.?$)/,
    /^(?:\w+_\w+|(?:the )?(?:parameter|argument) \S+|['`]\w+['`]) must |^please provide (?:an?|either|the) |^(?:\w+ ){1,2}(?:error|rate limit (?:hit|exceeded|reached))(?:: (?![\d.]+\W*$)\S| occurred| \()/,
    NO_MEANS,
    /^(?:http )?[45]\d\d:? (?:bad|unauthorized|forbidden|not found|too many|internal|service|gateway|client error|server error)/,
    inOrder([
      /^(?!.*\b(?:tests?|builds?|jobs?|checks?|pipelines?|runs?|workflows?|status|\d+) (?:\S+ )?failed)/,
      /(?:[^\s:,]+ ){1,5}?/,
      OUTCOME_OF_A_TRY,
      /[:.!]|$| (?:with|after|in|for|at|\()/,
    ]),
    /^[^\s:：，。]{0,20}(?:失败|失敗|出错|发生错误)(?:[:：，。]|$|しました)|^.{0,30}(?:エラーが発生|오류가 발생|실패했)/,
    /^(?:не удалось|no se pudo|não foi possível|impossible de) |^(?:\S+ ){1,3}fehlgeschlagen/,
  ],
  'i',
);
/** "Error: none", as a status line. */
const NO_ERROR = /^\w+\W+(?:none|null|nil|false|no|0|n\/a|[\d.]+%?)\.?$/im;
/** A log or a compiler's output that happens to start with an error is the tool's answer. */
const LOG_LINE = /\n\W?(?:INFO|WARN(?:ING)?|DEBUG|ERROR|\d{4}-\d\d-\d\d)\b/;
const BROWSER_CONSOLE = /^### Result\n\[/;

export function textReportsFailure(text: string): boolean {
  const head = text.slice(0, HEAD);
  if (!WORTH_A_LOOK.test(head) || BROWSER_CONSOLE.test(head)) return false;
  const start = head.replace(DECORATION, '');
  if (compiled(ANNOUNCED).test(start))
    return !NO_ERROR.test(start) && !LOG_LINE.test(text.slice(0, LONGEST_PLAIN_FAILURE));
  return (
    text.length <= LONGEST_PLAIN_FAILURE &&
    text.trim().split('\n').length <= 3 &&
    compiled(STATED).test(start.split('\n')[0]!)
  );
}

const FAILED_STATUS = /^(?:error|fail|failed|failure)$/i;
const NOT_AN_ERROR = /^(?:|none|null|ok|success|false|0|no errors?)$/i;
/** With these it is a record of something that failed, such as a job, and reading it succeeded. */
const RECORD_MEMBER = /^(?:id|uuid|name|title|number|\w+(?:_at|At)|(?:job|run|task|build|payment|order)_?[iI]d)$/;
const ERROR_MEMBER = /^(?:message|msg|detail|code|status|data|documentation_url|(?:request|log|trace)_?[iI]d)$/;
const MOST_MEMBERS = 8;

function isError(value: unknown): boolean {
  if (typeof value === 'string') return !NOT_AN_ERROR.test(value);
  const { message, code, type } = fieldsOf(value);
  return (
    value === true ||
    Boolean(message && !NOT_AN_ERROR.test(String(message as string))) ||
    (!message && Boolean(code || type))
  );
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
  return textReportsFailure(message) || (!Number.isNaN(code) && tellsReason(message.slice(0, HEAD)));
}

/** `{"ok":false}`, `{"error":"…"}` and their like, at the top of the answer. */
export function objectReportsFailure(value: unknown): boolean {
  if (!isFields(value)) return false;
  const { ok, success, successful, error, errors, status } = value;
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
