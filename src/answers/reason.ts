import type { Reason } from '../methods/outcome.js';
import type { Complaint } from './failure/complaint.js';
import { isVagueStatus, reasonOfStatus, upstreamStatusOf } from './failure/upstream-status.js';
import { BOOKS } from './wording/books.js';
import type { Phrasebook } from './wording/phrasebook.js';
import { statementIn } from './wording/statement.js';
import { wordsIn } from './wording/words.js';

export interface Diagnosis {
  readonly reason: Reason | undefined;
  readonly status: number | undefined;
}

type Words = readonly string[];

const LONGEST_CODE = 64;
const IDENTIFIER = /^[A-Za-z$][\w.$-]*$/;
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
/** What else services mean by a status, where their words say so. */
const DESPITE_STATUS: Readonly<Record<number, Reason>> = { 403: 'too_large', 409: 'not_found' };
/** The runtime throws these for a program's mistakes, but libraries also for a bad value or the network. */
export const RUNTIME_ERROR: ReadonlySet<unknown> = new Set(['TypeError', 'ReferenceError']);
const NETWORK_TYPE_ERROR = /^(?:fetch failed|Failed to fetch|terminated|Invalid URL|Failed to parse URL)/;

function reasonIn(book: () => Phrasebook<Reason | 'no_reason'>, ...texts: readonly Words[]): Reason | undefined {
  for (const words of texts) {
    const reason = words.length > 0 && book().find(words);
    if (reason && reason !== 'no_reason') return reason;
  }
  return undefined;
}

export function namesPlainReason(words: Words): boolean {
  return [BOOKS.sureReasons, BOOKS.plainReasons, BOOKS.reasonsAbroad].some((book) => reasonIn(book, words));
}

export function tellsReasonPlainly(line: string): boolean {
  return namesPlainReason(wordsIn(statementIn(line)));
}

export function tellsReason(line: string): boolean {
  const words = wordsIn(statementIn(line));
  return namesPlainReason(words) || reasonIn(BOOKS.faintReasons, words) !== undefined;
}

/** After "No match for this edit:", the lines are the caller's own text. */
function withoutCitation(statement: string): string {
  const lead = LEAD.exec(statement)![0];
  return lead.endsWith(':') && reasonIn(BOOKS.plainReasons, wordsIn(lead)) ? lead : statement;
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
  const { sureReasons, plainReasons, reasonsAbroad, faintReasons } = BOOKS;
  const firstLine = LEAD.exec(statement)![0];
  const codes = wordsIn(kinds.filter(isCode).join('\n'));
  const [lead, rest] = [wordsIn(firstLine), wordsIn(statement.slice(firstLine.length))];
  const sure = reasonIn(sureReasons, codes, lead, status === 403 ? rest : []);
  if (sure) return sure;
  const plain = (): Reason | undefined =>
    reasonIn(plainReasons, codes, wordsIn(firstLine.replace(LATER_SENTENCES, '')), lead);
  if (!isVagueStatus(status)) {
    const other = DESPITE_STATUS[status!];
    return other && other === plain() ? other : reasonOfStatus(status);
  }
  return (
    plain() ??
    reasonIn(sureReasons, rest) ??
    reasonIn(plainReasons, rest) ??
    reasonIn(reasonsAbroad, lead, rest) ??
    // An "unexpected value" behind a 500 is the service's trouble, not the caller's.
    (status === 500 ? undefined : reasonIn(faintReasons, lead, codes, rest)) ??
    reasonOfStatus(status)
  );
}

export function diagnose(complaint: Complaint): Diagnosis {
  const statement = withoutCitation(statementIn(complaint.message));
  const status = upstreamStatusOf(complaint.statuses, statement);
  const reason = reasonOfKind(complaint) ?? reasonOfWords(statement, complaint.kinds, status);
  return { reason: reason ?? (complaint.fields.length > 0 ? 'invalid_input' : undefined), status };
}
