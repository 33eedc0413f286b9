import type { Reason } from '../outcome.js';
import type { Complaint } from './complaint.js';
import { compiled, either } from './patterns.js';
import { OTHER_LANGUAGES } from './reason-wording-abroad.js';
import { DECISIVE, FAINT, PLAIN, type Wording } from './reason-wording.js';
import { statementIn } from './statement.js';
import { isVagueStatus, reasonOfStatus, upstreamStatusOf } from './upstream-status.js';

export interface Diagnosis {
  readonly reason: Reason | undefined;
  readonly status: number | undefined;
}

const LONGEST_CODE = 64;
const IDENTIFIER = /^[A-Za-z$][\w.$-]*$/;
/**
 * A code or class inside a message: `ReadTimeout`, `RATE_LIMITED`, and `not_found` where it stands alone. Elsewhere a
 * name in lower case is a tool's or a field's, as in `set_timeout`.
 */
const CODE_IN_TEXT = either(
  [
    /\b[A-Z](?:[a-z]+[A-Z]|[A-Z]+[a-z])[A-Za-z]*\b/,
    /\b[A-Z]+(?:_[A-Z]+)+\b/,
    /(?<=^|[:([] ?)[a-z]+(?:_[a-z]+)+(?= ?(?:$|[)\]}:,.(-]))/,
  ],
  'gm',
);
const WORD_BREAK = /[_.-]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g;
/** Python prints a KeyError as the key alone. */
const BARE_KEY = /^'\w+'$/;
/** They give advice, which names other failures: "Try a longer timeout." */
const LATER_SENTENCES = /\. .*/;
/** The first line, with any heading. */
const LEAD = /^(?:[#*].*\n+)*.*/;

/** Classes and codes whose words would mislead, or say nothing. */
const REASON_OF_CODE: ReadonlyMap<unknown, Reason> = new Map<unknown, Reason>([
  ['ERR_INVALID_URL', 'invalid_input'],
  ['ERR_INVALID_ARG_TYPE', 'bug'],
  ['ERR_ASSERTION', 'bug'],
  ['UND_ERR_SOCKET', 'unavailable'],
  ['ERR_NETWORK', 'unavailable'],
  ['ZodError', 'invalid_input'],
  ['$ZodError', 'invalid_input'],
  // SQLSTATE, MongoDB and Prisma.
  ['23505', 'conflict'],
  ['40001', 'conflict'],
  ['42501', 'permission_denied'],
  ['42P01', 'not_found'],
  ['57014', 'timeout'],
  [11000, 'conflict'],
  ['P2002', 'conflict'],
  ['P2025', 'not_found'],
]);
/** The runtime throws these for a program's mistakes, but libraries also for a bad value or the network. */
const RUNTIME_ERROR: ReadonlySet<unknown> = new Set(['TypeError', 'ReferenceError']);
const NETWORK_TYPE_ERROR = /^(?:fetch failed|Failed to fetch|terminated|Invalid URL|Failed to parse URL)/;

const inWords = (code: string): string => code.replace(WORD_BREAK, ' ');

function normalised(statement: string): string {
  return statement
    .replace(CODE_IN_TEXT, inWords)
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/\bcan(?:'t| not)\b/g, 'cannot')
    .replace(/n't\b/g, ' not');
}

function reasonIn(wording: Wording, ...texts: readonly string[]): Reason | undefined {
  for (const text of new Set(texts)) {
    const row = text !== '' && wording.find(([, pattern]) => compiled(pattern).test(text));
    if (row) return row[0];
  }
  return undefined;
}

const EVERY_WORDING: Wording = [...DECISIVE, ...PLAIN, ...OTHER_LANGUAGES, ...FAINT];

export function tellsReason(line: string): boolean {
  return reasonIn(EVERY_WORDING, normalised(statementIn(line))) !== undefined;
}

/** After "No match for this edit:", the lines are the caller's own text. */
function withoutCitation(statement: string): string {
  const lead = LEAD.exec(statement)![0];
  return lead.endsWith(':') && reasonIn(PLAIN, normalised(lead)) ? lead : statement;
}

/** Why it failed. Codes and classes count before a status, and a status before ordinary words. */
export function diagnose({ message, codes, kinds, statuses }: Complaint): Diagnosis {
  const statement = withoutCitation(statementIn(message));
  const status = upstreamStatusOf(statuses, statement);
  const labels = [...codes, ...kinds];
  const isCode = (label: unknown): label is string =>
    typeof label === 'string' && label.length <= LONGEST_CODE && IDENTIFIER.test(label) && !RUNTIME_ERROR.has(label);
  const coded = labels.filter(isCode).map(inWords).join('\n').toLowerCase();
  const whole = normalised(statement);
  const lead = LEAD.exec(whole)![0];
  const rest = whole.slice(lead.length);
  const isRuntimeError = kinds.some((kind) => RUNTIME_ERROR.has(kind)) && !NETWORK_TYPE_ERROR.test(message);
  const reason =
    REASON_OF_CODE.get(labels.find((label) => REASON_OF_CODE.has(label))) ??
    (isRuntimeError || BARE_KEY.test(message) ? 'bug' : undefined) ??
    reasonIn(DECISIVE, coded, lead) ??
    (isVagueStatus(status) ? undefined : (status === 403 && reasonIn(DECISIVE, rest)) || reasonOfStatus(status)) ??
    reasonIn(PLAIN, coded, lead.replace(LATER_SENTENCES, ''), lead) ??
    reasonIn(DECISIVE, rest) ??
    reasonIn(PLAIN, rest) ??
    reasonIn(OTHER_LANGUAGES, whole) ??
    (status === 500 ? undefined : reasonIn(FAINT, lead, coded, rest)) ??
    reasonOfStatus(status);
  return { reason, status };
}
