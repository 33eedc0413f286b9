import { NO_MEANS } from '../none-wording.js';
import { openingOf } from '../opening.js';
import { compiled, either, inOrder } from '../patterns.js';
import { tellsReason, tellsReasonPlainly } from '../reason.js';

const LONGEST_PLAIN_FAILURE = 500;
const MOST_LINES = 3;
const HEAD = 200;

/** Every wording below has one of these near its start, and most answers have none. */
const WORTH_A_LOOK = either(
  [
    /err|fail|fatal|panic|exception|traceback|not |n't|unable|invalid|denied|unauth|forbidden|exceed|too |timed|requir|missing|expired/,
    /out of|unknown|unsupported|unavail|disabled|unreach|already|no |wrong|must |limit|please|problem|refused|reset|timeout|\b[45]\d\d\b|ORA-/,
    /fehl|nicht|konnte|impossib|introuv|n'e|obliga|outside|need|only |sorry|falh|fallo|non |fout|mislukt|hata|[^\0-\x7f]/,
  ],
  'i',
);
const DECORATION = /^(?:#+ Result\n)?[^\p{L}\p{N}]{0,8}/u;
/** A cross, an apology, or a second sentence that says what to do: with one of these, a reason makes a failure. */
const SIGN_OF_TROUBLE = either(
  [
    /^\W{0,4}(?:[❌✗✖🚫⛔]|sorry\b|oops\b|(?:很?抱歉|申し訳|죄송|извините|désolé|lo siento|desculpe|leider))/u,
    /^.{8,160}?(?:[.,;] (?:please|try again|try later|make sure|bitte|veuillez|por favor|(?:call|run|use) .* first)\b|[，。]请)/u,
  ],
  'iu',
);
/** "Failed to Launch" is a title, and "Last error: …" is a fact about something else. */
const NOT_ITS_OWN =
  /^(?:Failed to|Unable to|Cannot) [A-Z][a-z]|^(?:[Tt]he )?(?:[Ll]ast|[Ll]atest|[Pp]revious) | means /;
const CITED = /"[^"\n]*"|(?<!\w)'[^'\n]*'/g;

/** Calls itself an error, whatever follows. */
const ANNOUNCED = either(
  [
    /^(?:(?:an? )?(?:unexpected|unhandled|unknown|internal|api|http|database|sql|query|validation|connection|network|authentication|authorization|permission|configuration|tool|mcp|execution|request|server|client|input|runtime|syntax|\w+ api) )?(?:error|exception)(?: \(?-?\d{3,5}\)?)?(?: \([\w ]+\)| \[\w+\])?\**(?:[:：\]>!]|\n\n?(?![=-]{3})| [-–—] |\) )/,
    /^(?:[\w.]+[a-z](?:error|exception)|fatal|panic|err|failed|failure|ora-\d{5}|\w+: (?:error|fatal))\**: |^traceback \(most recent call last\)|^[a-z]+(?:error|exception)\((?:['"]|\d+, )/,
    /^(?:(?:unexpected|\w+ api|http|database|network) )?(?:error|exception) (?:(?!handling|logging|reporting|tracking|monitoring)\w+ing|while|during|when|from|occurred)\b|^error in [\w -]{1,40}: /,
    /^(?:sorry, |oops[,!] )?(?:an? (?:\w+ ){0,2}(?:error|exception) (?:has |was )?(?:occurr?ed|encountered|raised)|something went wrong|there was an? (?:error|problem|issue) (?:\w+ing|while|with)|(?:i |we )?(?:encountered|ran into) an? (?:error|problem|issue))/,
    /^(?:failed to \w|(?:[\w-]+ ){0,2}(?:request|call|command|query|operation|execution) failed(?::| with))/,
    /^(?:错误|錯誤|异常|エラー|오류|에러|ошибка|помилка|fehler|fout|erreur|erro|errore|błąd|hata|lỗi) ?[:：\]】]|^(?:ошибка при|fehler beim?|fout bij|erreur lors|erro ao|error al|errore (?:durante|nel\S*)) /,
  ],
  'i',
);
const OUTCOME_OF_A_TRY = either([
  /failed|timed out|(?:not|wasn't) found|(?:does not|doesn't) exist|already exists|(?:is|are) required|is too (?:long|large|big)|is out of range/,
  /not (?:yet )?(?:supported|implemented|configured|initiali[sz]ed|connected|authenticated|authorized|permitted)|is not an? valid \w+|is invalid/,
  /(?:cannot|must not) be empty|(?:could not|couldn't) be \w+|is (?:temporarily|currently) unavailable|(?<=(?:integration|feature|tool|operations?|api|access) (?:is|are) (?:currently )?)(?:disabled|not enabled|not available|not allowed)|exceeds (?:the )?(?:\S+ )?(?:max\w*|limit|allowed)(?: \w+)*|is outside (?:the )?allowed \w+/,
  /(?<=(?:token|session|key|credentials) (?:has |have |is )?)expired|(?<=(?:quota|limit) )exceeded|(?<=(?:variable|key|token|_\w+) (?:is )?)(?:not set|missing)/,
]);
/** Reads as a failure only when it is all that a short answer says. */
const STATED = either(
  [
    /^(?:sorry, |warning: )?(?:i |we )?(?:(?:was |am )?unable to|failed to|could not|couldn't|cannot|can't) (?!be |wait )\w|^you (?:are not (?:authorized|allowed|logged in|authenticated)|(?:do not|don't) have (?:permission|access)|(?:must|need to) (?:be logged|log ?in|sign in|authenticate|connect to)|have (?:exceeded|reached) (?:your|the) .*(?:limit|quota))/,
    /^(?:(?:access|permission) denied|unauthorized|forbidden|rate limit(?:ed| exceeded| reached)|too many requests|connection (?:refused|reset|timed out|(?:to .{1,40} )?(?:was )?lost)|time(?:out|d out) (?:after|while|waiting) .*|no such \w+|not (?:found|authenticated|authorized|connected|logged in|implemented)|(?:authentication|authorization|login) (?:is )?(?:required|needed)|insufficient (?:permissions?|credits|scopes?)|bad (?:request|gateway|credentials)|internal server error|service unavailable)(?:[:.!,]| [-(]| (?:to|for|due to|because|while|when|by) |$)/,
    /^(?:invalid|unsupported|unknown(?! \w+$)|missing required|missing(?= (?:param|arg|api))) (?:[\w-]+ ){0,3}[\w-]+(?:[:.,] ?(?!\d+$|none)\S| …|\.?$)/,
    /^(?:\w+_\w+|(?:the )?(?:parameter|argument) \S+|…|`\w+`|either \S+ or \S+) must |^\w+ must be (?:between|one of|an? (?:valid|positive|non-|number|string|integer))|^please (?:provide|specify) (?:an?|either|the|at least) |^please (?:authenticate|log ?in|sign in|set (?:the |your )?\w+_\w+|(?:\S+ ){1,6}first\b)/,
    /^(?:\w+ ){1,3}(?:error|rate limit (?:hit|exceeded|reached))(?:: (?![\d.]+\W*$|\d+\.\d|none)\S| occurred| at or near| \(| [45]\d\d\b| … for url)|^(?:\S+ ){1,3}(?:returned|responded with) (?:an error|(?:http |status |code )+[45]\d\d|[45]\d\d (?:internal|bad|not|forbidden|unauth|service|too))/,
    NO_MEANS,
    /^action required: .*authenticat|^timeout: [a-z]+ [a-z]|^\w+ConnectionPool\(/,
    /^… object (?:has no attribute|is not \w+able)|^only \w+ (?:queries|statements) are (?:allowed|supported|permitted)|^access to \S+ is (?:denied|not allowed)/,
    /^(?:http )?[45]\d\d:? (?:bad|unauthorized|forbidden|not found|too many|internal|service|gateway|client error|server error)|^http [45]\d\d(?::|$)/,
    /^[\w/]+: (?:\S+: |cannot \w+ \S+: )(?:command not found|no such file or directory|permission denied)/,
    inOrder([
      /^(?!.*, but |.*\b(?:tests?|builds?|jobs?|checks?|pipelines?|runs?|workflows?|deployment(?= \S*\d)|status|\d+) (?:\S+ )?failed|no |if |an? .* required for)/,
      /(?:\S*[^\s:,] ){1,7}?/,
      OUTCOME_OF_A_TRY,
      /[:.!]|$|, (?:please|try|use)| (?:with|after|in|for|at|on|or|due to|because|[-–—]|\()/,
    ]),
  ],
  'i',
);
const STATED_ABROAD = either(
  [
    /^[^:：，。]{0,24}(?:失[败敗]|出错|[错錯][误誤]|异常|超时|不存在|不能为空)(?<![无無有0个]..)(?:[:：，。！] ?(?!\d+ ?[个条次]?$)|$)|^(?:无法|無法|无效的|不支持|缺少|未知(?:的)?工具|请先|请提供|未登录|未配置)/,
    /^[^。]{0,40}(?:エラーが発生|に失敗しました|できませんでした|が設定されていません|が(?:無効|不正)です)|^[^.]{0,40}(?:오류가 발생|실패했|실패: \D|오류: \D|[할올을] 수 없습니다|유효하지 않)/,
    /^(?:не удалось|невозможно|произошла ошибка|ошибка \S+:|неверн|некорректн|недостаточно прав|доступ запрещ)|^(?:\S+ ){1,4}не найдена?(?:[.:]|$)/,
    /^(?:\S+ ){1,4}(?:fehlgeschlagen|mislukt|nicht gefunden|niet gevonden|konnten? nicht)|^(?:ungültige|zugriff verweigert|es ist ein fehler|ein fehler ist|konnte .* nicht)/,
    /^(?:no se pud(?:o|ieron)|no fue posible|não foi possível|impossible d[e']|impossibile|falha (?:ao|na|no|de) |fall[oó] (?:al|en|la) |échec d|error de \S+:|erro (?:de|na|no) |erreur d\S+ \S+ ?:)/,
    /^(?:ocorreu um erro|(?:ocurrió|se produjo|ha ocurrido) un error|une erreur|si è verificato un errore|accès refusé|acceso denegado|acesso negado)|^(?:\S+ ){1,4}(?:introuvable|n'existe pas|(?:no|não) existe|(?:es|est|é) (?:obligato|obrigató|requ)\S+?|(?:no|não) encontrad[oa]|non trovat[oa]|inválid[oa]|invalide|falhou|a échoué)(?:[.:]|$)/,
  ],
  'i',
);
/** As Node and Python word it, or a code that leads its message: `ENOENT: no such file`, `RATE_LIMITED: …`. */
const SYSTEM_ERROR = /^E(?!RROR)[A-Z]{3,12}: [a-z]+ [a-z]|^Errno \d+\]|^(?:connect|getaddrinfo|read) E[A-Z_]{4,}/;
const LEADING_CODE = /^[A-Z]+(?:_[A-Z]+)+(?=$|[:\]] \D)/;
/** "Error: none", as a status line. */
const NO_ERROR = /^\w+\W+(?:none|null|nil|false|no|0|n\/a|[\d.]+%?)\.?(?:\n|$)|^failed\W+\d/i;
/** A log or a compiler's output that happens to start with an error is the tool's answer. */
const LOG_LINE = /\n\W?(?:INFO|WARN(?:ING)?|DEBUG|ERROR|\d{4}-\d\d-\d\d)\b/;
const BROWSER_CONSOLE = /^### Result\n\[/;
/** Those signs also come with the finding of a check, or with what was done in spite of the trouble. */
const A_FINDING =
  /\b(?:tests?|builds?|jobs?|checks?|pipelines?|\d+ \w+s|success\w*|created|saved|sent|but|instead)\b|[✅✓✔]/iu;
/** Under a failure's first line, these make the rest advice and not data. */
const ADVICE =
  /^.*\n+\W*(?:please|try|make sure|check|open|visit|to (?:fix|resolve|proceed|continue)|(?:possible|available|valid|supported) \w+|suggestions?|troubleshooting|details|reason|hint|tip|this (?:could|may|might|usually))\b/i;

function isStated(text: string, start: string): boolean {
  const isShort = text.length <= LONGEST_PLAIN_FAILURE && text.trim().split(/\n+/).length <= MOST_LINES;
  if (!isShort && !ADVICE.test(start)) return false;
  const line = start.split('\n')[0]!.replace(CITED, '…').replaceAll('**', '').trim();
  if (SYSTEM_ERROR.test(line) || compiled(STATED).test(line) || compiled(STATED_ABROAD).test(line)) return true;
  const code = LEADING_CODE.exec(line)?.[0];
  if (code !== undefined) return tellsReason(code);
  return SIGN_OF_TROUBLE.test(text) && !A_FINDING.test(text) && tellsReasonPlainly(line);
}

export function textReportsFailure(text: string): boolean {
  const head = text.slice(0, HEAD);
  if (!WORTH_A_LOOK.test(openingOf(text, HEAD)) || BROWSER_CONSOLE.test(head)) return false;
  const start = head.replace(DECORATION, (decoration) => (/['"`]$/.test(decoration) ? decoration.at(-1)! : ''));
  if (NOT_ITS_OWN.test(start)) return false;
  if (!compiled(ANNOUNCED).test(start)) return isStated(text, start);
  return !NO_ERROR.test(start) && !LOG_LINE.test(text.slice(0, LONGEST_PLAIN_FAILURE));
}
