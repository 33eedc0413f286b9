import type { Reason } from '../../methods/outcome.js';
import { BOOKS } from '../wording/books.js';
import { wordsIn } from '../wording/words.js';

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
const WHOLE_NUMBER = /(?<![\w.#-])[45]\d\d(?![\w%]|[.,:-]\d)/g;
const CONTEXT = 60;
const OTHER_REGISTERED: ReadonlySet<number> = new Set([500, 502, 503, 529]);

const isRegistered = (status: number): boolean => status in REASON_OF_STATUS || OTHER_REGISTERED.has(status);

function statusIn(statement: string): number | undefined {
  for (const { 0: digits, index } of statement.matchAll(WHOLE_NUMBER)) {
    const [before, after] = [statement.slice(Math.max(0, index - CONTEXT), index), statement.slice(index + 3)];
    const sign = BOOKS.statuses().find(wordsIn(`${before} nnn${after.slice(0, CONTEXT)}`));
    const status = Number(digits);
    if (sign === 'status' || (sign === 'likely_status' && isRegistered(status))) return status;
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
