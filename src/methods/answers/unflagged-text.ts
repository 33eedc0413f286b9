import { NO_MEANS } from './empty-wording.js';
import { compiled, either, inOrder } from './patterns.js';

const LONGEST_PLAIN_FAILURE = 400;
const MOST_LINES = 3;
const HEAD = 160;

/** Every wording below has one of these near its start, and most answers have none. */
const WORTH_A_LOOK =
  /err|fail|fatal|exception|traceback|not |n't|unable|invalid|denied|unauth|forbidden|exceed|too |timed|required|missing|out of|unknown|unsupported|already|no |wrong|must |limit|provide|fehl|problem|refused|reset|timeout|impossible|[^\0-\x7f]/i;
const DECORATION = /^(?:#+ Result\n)?[^\p{L}\p{N}]{0,8}/u;

/** Calls itself an error, whatever follows. */
const ANNOUNCED = either(
  [
    /^(?:(?:an? )?(?:unexpected|internal|api|http|database|sql|query|validation|connection|network|authentication|tool|execution|request|server|input|\w+ api) )?(?:error|exception)(?: \(?\d{3,5}\)?| \(\w+\)| \[\w+\])?\**(?:[:：\]]|\n\n?(?![=-]{3})| - )/,
    /^(?:[\w.]+[a-z](?:error|exception)|fatal): |^traceback \(most recent call last\)/,
    /^error (?:(?!handling|logging|reporting|tracking|monitoring)\w+ing|while|during|when|from|occurred)\b|^error in [\w-]+(?: tool)?: /,
    /^(?:sorry, |oops[,!] )?(?:an? (?:\w+ )?(?:error|exception) (?:has )?occurred|something went wrong|there was an? (?:error|problem) \w+ing)/,
    /^(?:错误|錯誤|エラー|오류|ошибка|fehler|erreur|erro|errore) ?[:：]|^(?:ошибка при|fehler beim?|erreur lors|erro ao|error al|errore durante) /,
  ],
  'i',
);
const OUTCOME_OF_A_TRY =
  /(?:failed|timed out|not found|does not exist|already exists|is required|is too (?:long|large)|(?:is )?not (?:supported|configured|initialized|connected)|cannot be empty|could not be \w+|is out of range)/;
/** Reads as a failure only when it is all that a short answer says. */
const STATED = either(
  [
    /^(?:sorry, )?(?:i )?(?:failed to|unable to|could not|couldn't|cannot|can't) (?!be )\w|^you (?:are not authorized|do not have permission)/,
    /^(?:(?:access|permission) denied|unauthorized|forbidden|rate limit(?:ed| exceeded| reached)|too many requests|connection (?:refused|reset|timed out)|timeout after \S+(?: seconds)?|no such \w+|not (?:found|authenticated|authorized|connected|logged in)|authentication required)(?:[:.!,]| [-(]| (?:to|for) |$)/,
    /^(?:invalid|unsupported|unknown(?! \w+$)|missing required) (?:[\w-]+ ){0,2}[\w-]+(?:[:.] ?(?!\d|none)\S| ['"]|\.?$)/,
    /^(?:\w+_\w+|(?:the )?(?:parameter|argument) \S+|['`]\w+['`]) must |^please provide (?:an?|either|the) |^(?:\w+ ){1,2}(?:error|rate limit (?:hit|exceeded|reached))(?:: (?![\d.]+\W*$)\S| occurred| \()/,
    NO_MEANS,
    /^(?:http )?[45]\d\d:? (?:bad|unauthorized|forbidden|not found|too many|internal|service|gateway|client error|server error)/,
    inOrder([
      /^(?!.*, but |.*\b(?:tests?|builds?|jobs?|checks?|pipelines?|runs?|workflows?|status|\d+) (?:\S+ )?failed)/,
      /(?:[^\s:,]+ ){1,5}?/,
      OUTCOME_OF_A_TRY,
      /[:.!]|$| (?:with|after|in|for|at|\()/,
    ]),
    /^[^\s:：，。]{0,20}(?:失败|失敗|出错|发生错误)(?:[:：，。]|$|しました)|^.{0,30}(?:エラーが発生|오류가 발생|실패했)/,
    /^(?:не удалось|no se pudo|não foi possível|impossible de) |^(?:\S+ ){1,3}fehlgeschlagen/,
  ],
  'i',
);
/** As Node words it: `ENOENT: no such file`. */
const SYSTEM_ERROR = /^E(?!RROR)[A-Z]{3,12}: [a-z]+ [a-z]/;
/** "Error: none", as a status line. */
const NO_ERROR = /^\w+\W+(?:none|null|nil|false|no|0|n\/a|[\d.]+%?)\.?$/im;
/** A log or a compiler's output that happens to start with an error is the tool's answer. */
const LOG_LINE = /\n\W?(?:INFO|WARN(?:ING)?|DEBUG|ERROR|\d{4}-\d\d-\d\d)\b/;
const BROWSER_CONSOLE = /^### Result\n\[/;

export function textReportsFailure(text: string): boolean {
  const head = text.slice(0, HEAD);
  if (!WORTH_A_LOOK.test(head) || BROWSER_CONSOLE.test(head)) return false;
  const start = head.replace(DECORATION, '');
  if (compiled(ANNOUNCED).test(start)) {
    return !NO_ERROR.test(start) && !LOG_LINE.test(text.slice(0, LONGEST_PLAIN_FAILURE));
  }
  const isShort = text.length <= LONGEST_PLAIN_FAILURE && text.trim().split('\n').length <= MOST_LINES;
  return isShort && (SYSTEM_ERROR.test(start) || compiled(STATED).test(start.split('\n')[0]!));
}
