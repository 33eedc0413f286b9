import type { Reason } from '../../methods/outcome.js';
import { either, inOrder } from '../patterns.js';

const REASON_OF_STATUS: Readonly<Record<number, Reason>> = {
  400: 'invalid_input',
  401: 'unauthenticated',
  402: 'rate_limited',
  403: 'permission_denied',
  404: 'not_found',
  405: 'unsupported',
  406: 'unsupported',
  407: 'unauthenticated',
  408: 'timeout',
  409: 'conflict',
  410: 'not_found',
  412: 'conflict',
  413: 'too_large',
  414: 'too_large',
  415: 'unsupported',
  416: 'invalid_input',
  422: 'invalid_input',
  423: 'conflict',
  428: 'bad_state',
  429: 'rate_limited',
  431: 'too_large',
  451: 'permission_denied',
  501: 'unsupported',
  504: 'timeout',
  522: 'timeout',
  524: 'timeout',
};
/** Services answer with these for all kinds of failure, so their words say more. */
const VAGUE: ReadonlySet<unknown> = new Set([400, 402, 405, 406, 422, 500]);

export function reasonOfStatus(status: number | undefined): Reason | undefined {
  return status === undefined ? undefined : (REASON_OF_STATUS[status] ?? (status >= 500 ? 'unavailable' : undefined));
}

/** The transport answers a missing or lost session with 400 or 404, and those have other causes too. */
export function reasonOfRefusal(status: number | undefined): Reason | undefined {
  return status === 400 || status === 404 ? undefined : reasonOfStatus(status);
}

export function isVagueStatus(status: number | undefined): boolean {
  return reasonOfStatus(status) === undefined || VAGUE.has(status);
}

const ERROR_STATUS = /^[45]\d\d$/;
const UNIT = /ms|s|seconds?|bytes?|char\w*|items?|rows?|records?|tokens?|lines?|results?|files?|[kmg]b/;
const WHOLE_NUMBER = inOrder(
  [/(?<![\w.#-])/, /[45]\d\d/, new RegExp(`(?![\\w%]|[.,:-]\\d| (?:${UNIT.source})\\b)`)],
  'gi',
);
/** "Perplexity" and "complexity" are no exits. */
const NOT_HTTP = /(?:exit(?!y)|exited with|smtp|ftp|sql|errno)[ a-z]{0,12}[:= ]+$/i;
/** Words before the number that make it an HTTP status. */
const NAMED = either(
  [
    /\bhttp(?:\/[\d.]+)?[ _]?(?:error|exception|status|response)?[ _]?(?:code)?[ :=([]*$/,
    /status(?:[ _]?code)?(?: of| was| is)?[ :=([]*$/,
    /\b(?:response|server|api)(?: code)?[ :=([]*$/,
    /(?:状态码|狀態碼|ステータス(?:コード)?|상태 코드|статус\S*|código de estado)[ :：=]*$/,
  ],
  'i',
);
/** Words before it that would suit other systems' codes too, so it must be a status that HTTP has. */
const SUGGESTED = either(
  [
    /(?:error|exception|failed|failure|code|returned|responded|(?:received|got) an?|erreur|fehler|erro|ошибка)(?: with| an?)?[ :=([-]*$/,
    /(?:错误码?|失败|エラー)[ :：=(（]*$/,
    /\b(?:GET|POST|PUT|PATCH|DELETE) \S+?(?: |:? \[?|\]?\[)(?:-> |→ )?$/,
    /\b(?:found|forbidden|unauthorized|denied|request|requests|limit|limited|exceeded|hit|unavailable|conflict|gateway) [([]$/,
    /^[([]?$/,
  ],
  'i',
);
const REASON_PHRASE =
  /^[)\]]?[ :,(-]*(?:bad (?:request|gateway)|unauthori[sz]ed|payment req|forbidden|not (?:found|acceptable|implemented|allowed)|method not|request (?:time|entity)|conflict|gone|precondition|(?:payload|content) too|unsupported media|unprocessable|too many|internal server|service (?:temporarily )?unavailable|gateway time|(?:client|server) error|error\b|response\b|status\b)/i;
const OTHER_REGISTERED: ReadonlySet<number> = new Set([500, 502, 503, 529]);

const isRegistered = (status: number): boolean => status in REASON_OF_STATUS || OTHER_REGISTERED.has(status);

function statusIn(statement: string): number | undefined {
  for (const { 0: digits, index } of statement.matchAll(WHOLE_NUMBER)) {
    const before = statement.slice(Math.max(0, index - 40), index);
    if (NOT_HTTP.test(before)) continue;
    const status = Number(digits);
    if (NAMED.test(before)) return status;
    const after = statement.slice(index + 3, index + 40);
    if (isRegistered(status) && (SUGGESTED.test(before) || REASON_PHRASE.test(after))) return status;
  }
  return undefined;
}

/** The HTTP status that a failure states, in a member made for it or in its own words. */
export function upstreamStatusOf(members: readonly unknown[], statement: string): number | undefined {
  const isStatus = (member: unknown): boolean =>
    (typeof member === 'number' || typeof member === 'string') && ERROR_STATUS.test(String(member));
  const member = members.find(isStatus);
  return member === undefined ? statusIn(statement) : Number(member);
}
