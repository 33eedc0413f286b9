import type { Outcome, Reason } from '../../../methods/outcome.js';
import { failureDetailsOf, hasDied, type FailureDetails } from '../../failure-kind.js';
import { counted, named } from '../../format.js';
import { CANCELLED, EMPTY, LOST, TIMED_OUT } from '../../store/marks.js';
import { countMarked, last, marked, type Rows } from '../../store/rows.js';
import type { Table } from '../../store/table.js';
import type { Listed } from '../catalogue.js';
import { differencesOf, fixesOf } from '../failures.js';
import { distance, nearest } from '../naming.js';
import { invalidFieldsIn } from '../tools.js';
import { inBackticks, leadingFailure } from './finding.js';

/** Further off, a name that the model made up is a wish, and no slip. */
const MAX_SLIP = 0.34;

const FOR_REASON: Record<Reason, string> = {
  not_found: 'Say in the error how to find what does exist, as by naming the tool that lists it.',
  conflict: 'Say in the error what is in the way, and how to get its present state.',
  permission_denied: 'Give the tool the access that it lacks, or say in its description what it may not reach.',
  unauthenticated: 'Renew the credentials that the tool uses; the model cannot.',
  rate_limited: 'Pace or cache the requests behind the tool, and say in the error how long to wait.',
  timeout: 'Find what the tool waits for, and give that more time or less work.',
  unavailable: 'Check that what the tool depends on is up, and that the server can reach it.',
  invalid_input: 'Put an example of valid arguments in the description, and say in the error what was expected.',
  too_large: 'State the limit in the description, and offer a way to ask for a part.',
  bad_state: 'Say in the description, and in the error, which call must come first or what must hold.',
  unsupported: 'Say in the description what the tool cannot do, and in the error what to use instead.',
  bug: "Fix the tool's code; nothing that the model sends should make it throw this.",
};

/** These never reached the tool's own code, or never left it. */
const FOR_OUTCOME: Partial<Record<Outcome, string>> = {
  refused: 'The HTTP layer refused these before the tool ran: check its authentication and its limits.',
  connection_closed: "The connection closed during these calls: look in the server's stderr for a crash.",
  abandoned: 'These calls never got an answer: find the path on which the handler neither returns nor throws.',
  cancelled: "Answer before the client's timeout: send progress, or return a task or a part of the result.",
};

const LOST_SESSION =
  'The answer was HTTP 404, as for a session that the server lost in a restart: have clients connect again, or keep sessions outside the process.';
const WITHOUT_CAUSE =
  "Nothing in the error tells its cause: look up the example in the server's logs, and state the cause in the error.";
const WITHOUT_REASON =
  'State in the description the rule that this error enforces, and say in the error what to send instead.';

/** What to do about the leading failure among some calls. What retries changed is the best evidence there is. */
export function adviceOnFailures(table: Table, rows: Rows): string {
  const { rows: ofKind } = leadingFailure(table, rows);
  const failure = failureDetailsOf(table.ending.at(last(ofKind)));
  const { fixed_by: fixes, fixed_by_repeating: repeated } = fixesOf(table, ofKind);
  const [fix] = fixes;
  if (failure.reason === 'bug' && failure.thrown_at)
    return `Fix the code at ${failure.thrown_at}; the example has the arguments that reach it.`;
  if (failure.outcome === 'refused' && table.ending.at(last(ofKind)).httpStatusCode === 404) return LOST_SESSION;
  if (hasDied(failure.exit_code))
    return "Run the server by hand, send it the example's arguments, and read its stderr for why it exits.";
  if (failure.outcome in FOR_OUTCOME) return FOR_OUTCOME[failure.outcome] as string;

  if (invalidFieldsIn(table, ofKind).length > 0) return adviceOnFields(table, rows);
  if (repeated > (fix?.count ?? 0) && 2 * repeated >= ofKind.length) {
    return `The same call worked when it was repeated (${counted(repeated, 'time')}), so let the tool try again by itself.`;
  }
  if (!fix || !liesInArguments(failure)) return adviceOnReason(failure);
  const fields = inBackticks(fixes.filter(({ count }) => count === fix.count).map(({ field }) => field));
  const doubt = mayHaveChangedMore(table, ofKind, fix.field) ? ', and perhaps a masked argument' : '';
  return `When the retry worked, ${fields} had changed (${counted(fix.count, 'time')})${doubt}: say in the description what is valid there, and where to get it.`;
}

export function adviceOnFields(table: Table, rows: Rows): string {
  const fields = inBackticks(invalidFieldsIn(table, rows).map(([field]) => field));
  return `Put a whole example call in the description, with ${fields} in place, or accept what the model sends.`;
}

export function adviceOnEmpty(table: Table, rows: Rows): string {
  const empty = marked(table, rows, EMPTY);
  const [fix] = fixesOf(table, empty).fixed_by;
  // What a search is for is mostly masked, and is likelier to have mattered than what can be seen.
  if (!fix || mayHaveChangedMore(table, empty, fix.field))
    return 'Say in an empty answer what was searched and what to try next, so that the model knows whether to go on.';
  return `When the retry found something, ${named(fix.field)} had changed (${counted(fix.count, 'time')}): let an empty answer suggest values of it that have results.`;
}

export function adviceOnCancelled(table: Table, rows: Rows): string {
  return countMarked(table, rows, TIMED_OUT) > 0
    ? (FOR_OUTCOME.cancelled as string)
    : 'Callers give up on it: send progress, or return a task or a part of the result.';
}

/** For calls that went wrong in several ways: on the most frequent, and with a call that shows it. */
export function adviceOnTrouble(table: Table, rows: Rows): { advice: string; example: number } {
  const [lost, empty] = [marked(table, rows, LOST), marked(table, rows, EMPTY)];
  const cancelled = marked(table, rows, CANCELLED);
  if (lost.length >= Math.max(empty.length, cancelled.length)) {
    return { advice: adviceOnFailures(table, lost), example: leadingFailure(table, lost).example };
  }
  return empty.length > cancelled.length
    ? { advice: adviceOnEmpty(table, empty), example: last(empty) }
    : { advice: adviceOnCancelled(table, cancelled), example: last(cancelled) };
}

function mayHaveChangedMore(table: Table, rows: Rows, field: string): boolean {
  return differencesOf(table, rows).every(([{ fields, mayBeMore }]) => mayBeMore || !fields.includes(field));
}

/** After a timeout or an outage upstream, other arguments that worked were luck. */
function liesInArguments({ reason }: FailureDetails): boolean {
  return (
    reason === null ||
    ['not_found', 'invalid_input', 'conflict', 'bad_state', 'too_large', 'unsupported'].includes(reason)
  );
}

function adviceOnReason({ reason, outline, outcome }: FailureDetails): string {
  if (reason !== null && Object.hasOwn(FOR_REASON, reason)) return FOR_REASON[reason as Reason];
  return outline === null || outcome === 'crashed' ? WITHOUT_CAUSE : WITHOUT_REASON;
}

/** Null if the outline does not tell what was wished for, or if the server has that tool by now. */
export function adviceOnWish(wish: string | undefined, listed: readonly Listed[]): string | null {
  const tools = listed.map(({ tool }) => tool);
  if (wish === undefined || wish.includes('…') || tools.includes(wish)) return null;
  const [near] = nearest(wish, tools);
  return near !== undefined && distance(wish, near) <= MAX_SLIP
    ? `If ${named(near)} does what ${named(wish)} would, name it in that error; if not, add the tool.`
    : `Add a tool such as ${named(wish)}, or say in a description which tool does that job.`;
}
