import { lazy } from '../privacy/lazy.js';
import type { Reason } from '../methods/outcome.js';
import type { Complaint } from './failure/complaint.js';
import { compiled, either } from './patterns.js';
import { OTHER_LANGUAGES } from './reason-wording-abroad.js';
import { DECISIVE, DESPITE_STATUS, FAINT, PLAIN, type Wording } from './reason-wording.js';
import { statementIn } from './wording/statement.js';
import { isVagueStatus, reasonOfStatus, upstreamStatusOf } from './failure/upstream-status.js';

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
export const WORD_BREAK = /[_.-]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g;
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

const PLAIN_WORDING = lazy((): Wording => [...DECISIVE(), ...PLAIN(), ...OTHER_LANGUAGES()]);
const EVERY_WORDING = lazy((): Wording => [...PLAIN_WORDING(), ...FAINT()]);

export function tellsReasonPlainly(line: string): boolean {
  return reasonIn(PLAIN_WORDING(), normalised(statementIn(line))) !== undefined;
}

export function tellsReason(line: string): boolean {
  return reasonIn(EVERY_WORDING(), normalised(statementIn(line))) !== undefined;
}

/** After "No match for this edit:", the lines are the caller's own text. */
function withoutCitation(statement: string): string {
  const lead = LEAD.exec(statement)![0];
  return lead.endsWith(':') && reasonIn(PLAIN(), normalised(lead)) ? lead : statement;
}

function reasonOfKind({ message, kinds }: Complaint): Reason | undefined {
  const known = kinds.find((kind) => REASON_OF_CODE.has(kind));
  if (known !== undefined) return REASON_OF_CODE.get(known);
  const isRuntimeError = kinds.some((kind) => RUNTIME_ERROR.has(kind)) && !NETWORK_TYPE_ERROR.test(message);
  return isRuntimeError || BARE_KEY.test(message) ? 'bug' : undefined;
}

function isCode(kind: unknown): kind is string {
  return typeof kind === 'string' && kind.length <= LONGEST_CODE && IDENTIFIER.test(kind) && !RUNTIME_ERROR.has(kind);
}

/** From the surest sign to the least. Within each, codes count before the first line, and that before the rest. */
function reasonOfWords(statement: string, kinds: readonly unknown[], status: number | undefined): Reason | undefined {
  const codes = kinds.filter(isCode).map(inWords).join('\n').toLowerCase();
  const whole = normalised(statement);
  const lead = LEAD.exec(whole)![0];
  const rest = whole.slice(lead.length);
  const decisive = reasonIn(DECISIVE(), codes, lead, status === 403 ? rest : '');
  if (decisive) return decisive;
  if (!isVagueStatus(status)) return reasonIn(DESPITE_STATUS[status!] ?? [], whole) ?? reasonOfStatus(status);
  const plain =
    reasonIn(PLAIN(), codes, lead.replace(LATER_SENTENCES, ''), lead) ??
    reasonIn(DECISIVE(), rest) ??
    reasonIn(PLAIN(), rest) ??
    reasonIn(OTHER_LANGUAGES(), whole);
  // An "unexpected value" behind a 500 is the service's trouble, not the caller's.
  return plain ?? (status === 500 ? undefined : reasonIn(FAINT(), lead, codes, rest)) ?? reasonOfStatus(status);
}

export function diagnose(complaint: Complaint): Diagnosis {
  const statement = withoutCitation(statementIn(complaint.message));
  const status = upstreamStatusOf(complaint.statuses, statement);
  return { reason: reasonOfKind(complaint) ?? reasonOfWords(statement, complaint.kinds, status), status };
}
