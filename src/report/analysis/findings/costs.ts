import { bytes, count, counted, duration, percent } from '../../format.js';
import { sumOf } from '../../statistics.js';
import { CONTINUES } from '../../store/marks.js';
import { where, type Rows } from '../../store/rows.js';
import type { Table } from '../../store/table.js';
import { LARGE_BYTES, SLOW_MS, tokensIn } from '../figures.js';
import type { Tool } from '../tools.js';
import { MIN_OCCURRENCES, type Check, type Evidence } from './finding.js';

const MAX_SLOW_RATE = 0.1;
const MIN_SESSION_TOKENS = 50_000;
/** Shorter answers leave nothing to trim. */
const MIN_MEAN_TOKENS = 1_000;
const MIN_CONTEXT_LEAD = 1.5;

const TRIM =
  'Return less by default: take a limit, a cursor or a choice of fields, and say in the answer how to get the rest.';

export const largeResponse: Check = ({ rows: all, figures }, { table }) => {
  const { mean_text_bytes: mean, mean_estimated_tokens: tokens } = figures;
  if (mean === null || mean <= LARGE_BYTES) return undefined;
  const rows = where(all, (row) => table.contextBytes(row) > LARGE_BYTES);
  const sentence = `returns ${bytes(mean)} on average, about ${count(tokens)} tokens a call.`;
  return { sentence, advice: TRIM, rows, example: withMost(rows, (row) => table.contextBytes(row)) };
};

export const slow: Check = ({ rows: all, figures }, { table }) => {
  const { slow: calls, p50_ms, p95_ms } = figures;
  if (calls / all.length <= MAX_SLOW_RATE || calls < MIN_OCCURRENCES) return undefined;
  const rows = where(all, (row) => table.durationMs(row) > SLOW_MS);
  const sentence = `takes over ${SLOW_MS / 1000} s in ${percent(calls / all.length)} of calls; its p95 is ${duration(p95_ms)}.`;
  const advice =
    2 * calls > all.length
      ? 'It is slow as a rule: cache what it fetches, or send progress so that clients keep waiting.'
      : `A usual call takes ${duration(p50_ms)}: see in the trace of the example, the slowest, what it waited for.`;
  return { sentence, advice, rows, example: withMost(rows, (row) => table.durationMs(row)) };
};

/** Some tool always uses the most, so this is said only of one that fills the context of its sessions. */
export function mostContext(
  tools: readonly Tool[],
  table: Table,
  sessionsIn: (rows: Rows) => number,
): [Tool, Evidence] | undefined {
  const [tool, next] = tools.toSorted((a, b) => b.figures.estimated_tokens - a.figures.estimated_tokens);
  if (!tool || !next) return undefined;
  const { estimated_tokens: tokens, mean_estimated_tokens: mean, calls } = tool.figures;
  if (tokens < MIN_CONTEXT_LEAD * next.figures.estimated_tokens || (mean ?? 0) < MIN_MEAN_TOKENS) return undefined;
  // The model chose to read on, or to read again.
  const isRead = new Uint8Array(table.sameCalls.size + 1);
  const rows = where(tool.rows, (row) => {
    const isNew = !isRead[table.sameCall.at(row)];
    isRead[table.sameCall.at(row)] = 1;
    return isNew && table.visit(row) !== 0 && !(table.marks.at(row) & CONTINUES);
  });
  const perSession = tokensIn(rows.reduce((sum, row) => sum + (table.contextBytes(row) || 0), 0) / sessionsIn(rows));
  if (!(perSession >= MIN_SESSION_TOKENS)) return undefined;
  const share = percent(tokens / sumOf(tools, ({ figures }) => figures.estimated_tokens));
  const sentence = `uses the most context: about ${count(tokens)} tokens in ${counted(calls, 'call')}, ${share} of the total.`;
  return [tool, { sentence, advice: TRIM, rows, example: withMost(rows, (row) => table.contextBytes(row)) }];
}

function withMost(rows: Rows, valueOf: (row: number) => number): number {
  return rows.reduce((best, row) => (valueOf(best) > valueOf(row) ? best : row));
}
