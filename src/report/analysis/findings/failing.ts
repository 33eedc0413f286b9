import { failureDetailsOf, failureInWords, hasDied, reasonIn } from '../../failure-kind.js';
import { count, counted, percent, timestamp, quoted } from '../../format.js';
import { textsIn } from '../../input/span.js';
import { CANCELLED, EMPTY, ERROR, FAILED, LOST, RETRY, TIMED_OUT, TROUBLE, UNFLAGGED } from '../../store/marks.js';
import { countMarked, first, last, marked, where, whereLabel } from '../../store/rows.js';
import { chanceOfAtLeast } from '../chance.js';
import { rankedIn } from '../figures.js';
import { refusalsIn } from '../outage.js';
import { invalidFieldsIn } from '../tools.js';
import { adviceOnCancelled, adviceOnEmpty, adviceOnFailures, adviceOnFields, adviceOnTrouble } from './advice.js';
import { inBackticks, leadingFailure, MIN_OCCURRENCES, share, type Check } from './finding.js';

const MIN_FIRST_CALL_SUCCESS = 0.7;
const MAX_ERROR_RATE = 0.3;
const MAX_EMPTY_RATE = 0.05;
const MAX_CANCELLED_RATE = 0.1;
/** Models get a few arguments wrong whatever the schema says. More must be beyond chance. */
const USUAL_INVALID = { rate: 0.05, chance: 0.02 };
const MAX_UNDECLARED_RATE = 0.02;

export const outage: Check = ({ outage: run, rows }, { table }) => {
  if (!run) return undefined;
  const [failed, timedOut, empty] = [FAILED, TIMED_OUT, EMPTY].map((mark) => countMarked(table, run, mark));
  const fates = [failed && 'failed', timedOut && "ran into the client's timeout", empty && 'came back empty'];
  const fate = `all ${fates.filter(Boolean).join(' or ')}`;
  const [calls, since] = [count(run.length), timestamp(table.time(first(run)))];
  const which = run.length === rows.length ? `its ${calls} calls` : `its last ${calls} calls, since ${since} UTC,`;
  const state = 2 * refusalsIn(table, run) >= run.length ? 'is up, but gets the model nowhere' : 'has an outage';
  const sentence = `${state}: ${which} ${fate}.${failed ? leadingFailure(table, run).sentence : ''}`;
  const { advice, example } = adviceOnTrouble(table, run);
  const isDry = empty === run.length;
  return {
    sentence,
    rows: run,
    example,
    advice: isDry
      ? 'Check that the data behind the tool is there, and that the tool looks in the right place.'
      : advice,
  };
};

export const bug: Check = ({ rows: all }, { table }) => {
  const rows = whereLabel(marked(table, all, FAILED), table.ending, (ending) => reasonIn(ending) === 'bug');
  if (rows.length === 0) return undefined;
  const { example } = leadingFailure(table, rows);
  const worst = failureDetailsOf(table.ending.at(example));
  const place = worst.thrown_at === null ? '' : ` at ${worst.thrown_at}`;
  const sentence = `hit a bug in ${share(rows.length, all.length)}: ${failureInWords({ ...worst, reason: null })}${place}.`;
  return { sentence, advice: adviceOnFailures(table, rows), rows, example };
};

export const serverExit: Check = ({ rows: all }, { table }) => {
  const rows = whereLabel(marked(table, all, ERROR), table.ending, ({ exitCode }) => hasDied(exitCode));
  if (rows.length === 0) return undefined;
  const { rows: leading, example } = leadingFailure(table, rows);
  const most = leading.length < rows.length ? `, in ${count(leading.length)} of them` : '';
  const sentence = `was running when its server died, in ${share(rows.length, all.length)}. The exit code was ${table.ending.at(example).exitCode}${most}.`;
  return { sentence, advice: adviceOnFailures(table, rows), rows, example };
};

export const unflaggedError: Check = ({ rows: all, figures }, { table }) => {
  if (figures.unflagged_errors === 0) return undefined;
  const rows = marked(table, all, UNFLAGGED);
  const { sentence: cause, example } = leadingFailure(table, rows);
  const sentence = `fails without setting isError in ${share(rows.length, all.length)}.${cause}`;
  return {
    sentence,
    advice: 'Set `isError: true` on these answers, so that clients and alerts see them as failures.',
    rows,
    example,
  };
};

export const firstCallSuccess: Check = ({ rows: all, figures }, { table, repeats }) => {
  const { first_call_success: success, errors, unflagged_errors, empty, cancelled, retries, calls } = figures;
  if (success === null || success >= MIN_FIRST_CALL_SUCCESS) return undefined;
  const rows = where(marked(table, all, TROUBLE), (row) => !repeats.isRightlyEmpty(row));
  const firstCallsLost = rows.length - countMarked(table, rows, RETRY);
  if (rows.length < MIN_OCCURRENCES || 1 - firstCallsLost / figures.first_calls >= MIN_FIRST_CALL_SUCCESS)
    return undefined;
  const failed = errors + unflagged_errors;
  const parts = [
    failed > 0 && `${count(failed)} failed`,
    empty > 0 && `${count(empty)} came back empty`,
    cancelled > 0 && `${count(cancelled)} ended in cancellation`,
    retries > 0 && `${count(retries)} retried an earlier call`,
  ].filter(Boolean);
  const detail = `Of ${counted(calls, 'call')}, ${parts.join(', ')}.${failed > 0 ? leadingFailure(table, marked(table, rows, FAILED)).sentence : ''}`;
  return {
    sentence: `succeeds on the first try ${percent(success)} of the time. ${detail}`,
    rows,
    ...adviceOnTrouble(table, rows),
  };
};

export const errors: Check = (tool, surroundings) => {
  const { calls, errors: flagged, unflagged_errors: unflagged } = tool.figures;
  const failed = flagged + unflagged;
  // When the failures are mostly retries, the first tries look well.
  if (failed / calls <= MAX_ERROR_RATE || firstCallSuccess(tool, surroundings)) return undefined;
  const { table } = surroundings;
  const rows = marked(table, tool.rows, ERROR | UNFLAGGED);
  const { sentence: cause, example } = leadingFailure(table, rows);
  const sentence = `fails in ${percent(failed / calls)} of calls (${count(failed)} of ${count(calls)}).${cause}`;
  return { sentence, advice: adviceOnFailures(table, rows), rows, example };
};

export const cancelled: Check = ({ rows: all, figures }, { table }) => {
  const { cancelled: given, cancelled_rate: rate, timed_out: timedOut, calls } = figures;
  if (rate <= MAX_CANCELLED_RATE || given < MIN_OCCURRENCES) return undefined;
  const rows = marked(table, all, CANCELLED);
  const cause = timedOut > 0 ? ` The client's timeout ended ${count(timedOut)} of them.` : '';
  const sentence = `is cancelled before it answers in ${percent(rate)} of calls (${count(given)} of ${count(calls)}).${cause}`;
  return { sentence, advice: adviceOnCancelled(table, rows), rows, example: last(rows) };
};

export const empty: Check = ({ rows: all, figures }, { table, repeats }) => {
  if (figures.empty_rate <= MAX_EMPTY_RATE) return undefined;
  const rows = marked(table, all, EMPTY);
  const searches = where(rows, (row) => !repeats.isRightlyEmpty(row));
  if (searches.length / all.length <= MAX_EMPTY_RATE || searches.length < MIN_OCCURRENCES) return undefined;
  const sentence = `comes back empty in ${percent(figures.empty_rate)} of calls (${count(figures.empty)} of ${count(all.length)}).`;
  return { sentence, advice: adviceOnEmpty(table, rows), rows, example: last(searches) };
};

export const invalidArgument: Check = ({ rows: all }, { table }) => {
  const failed = marked(table, all, ERROR);
  const [field = '', calls = 0] = invalidFieldsIn(table, failed)[0] ?? [];
  if (calls < MIN_OCCURRENCES || chanceOfAtLeast(calls, all.length, USUAL_INVALID.rate) > USUAL_INVALID.chance)
    return undefined;
  const rows = whereLabel(failed, table.ending, ({ invalidFields }) => invalidFields?.includes(field));
  const sentence = `rejects the argument ${quoted(field)} most often: in ${share(calls, all.length)}.`;
  return { sentence, advice: adviceOnFields(table, failed), rows, example: last(rows) };
};

export const undeclaredArgument: Check = ({ rows: all }, { table }) => {
  const sent = whereLabel(all, table.ending, ({ undeclaredFields }) => undeclaredFields);
  const fields = rankedIn(table, sent, ({ undeclaredFields }) => textsIn(undeclaredFields))
    .filter(([, calls]) => calls >= MIN_OCCURRENCES && calls / all.length > MAX_UNDECLARED_RATE)
    .map(([field]) => field);
  if (fields.length === 0) return undefined;
  const rows = whereLabel(sent, table.ending, ({ undeclaredFields }) =>
    fields.some((field) => undeclaredFields?.includes(field)),
  );
  const [names, it] = [inBackticks(fields), fields.length > 1 ? 'them' : 'it'];
  const lost = countMarked(table, rows, LOST);
  const sentence = `is sent ${names}, which it does not declare, in ${share(rows.length, all.length)}; ${count(lost)} of those failed.`;
  const advice =
    2 * lost > rows.length
      ? `The model expects ${names}: accept ${it}, or say in the error which argument to use instead.`
      : `Declare ${names}, or refuse ${it}: after a success, the model takes ${it} to have had an effect.`;
  return { sentence, advice, rows, example: last(rows) };
};
