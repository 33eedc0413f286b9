import { itemsOf } from '../methods/fields.js';
import { callDetail, listedCall, type CallDetail, type ListedCall } from './call-json.js';
import type { Call } from './call.js';
import type { SelectionJob } from './collector.js';
import type { Filter } from './filter.js';
import { parseJson } from './input/json.js';
import { readSources, type Input } from './input/source.js';
import type { InputTally } from './input/tally.js';
import type { Position } from './newest-calls.js';
import { SelectionCollector } from './selection-collector.js';
import { UserError } from '../user-error.js';

export const DEFAULT_PAGE_SIZE = 50;
export const MAX_PAGE_SIZE = 100;

export interface CallPage {
  readonly calls: readonly ListedCall[];
  readonly next_cursor: string | null;
  readonly input: InputTally;
}

export interface ShownCall extends CallDetail {
  /** The span ids of the next newest calls that the id also names, a page at most. */
  readonly other_matches: readonly string[];
  readonly input: InputTally;
}

export async function listCalls(input: Input, filter: Filter, size: number, cursor?: string): Promise<CallPage> {
  const after = cursor === undefined ? undefined : decodeCursor(cursor);
  const { calls, tally } = await selectCalls(input, { filter, capacity: size + 1, after });
  const last = calls.length > size ? calls[size - 1] : undefined;
  return { calls: calls.slice(0, size).map(listedCall), next_cursor: last ? encodeCursor(last) : null, input: tally };
}

export async function findCall(input: Input, filter: Filter, id: string): Promise<ShownCall> {
  const { calls, tally } = await selectCalls(input, {
    filter,
    capacity: 1 + DEFAULT_PAGE_SIZE,
    callId: id.toLowerCase(),
  });
  const [call, ...others] = calls;
  if (!call) throw notFound(`the span, trace or request id ${id}`, tally);
  return { ...callDetail(call), other_matches: others.map(({ spanId }) => spanId), input: tally };
}

/** The newest first. */
export async function selectCalls(
  input: Input,
  job: Omit<SelectionJob, 'kind'>,
): Promise<{ calls: Call[]; tally: InputTally }> {
  const collector = new SelectionCollector({ kind: 'selection', ...job });
  const { sinceMs, untilMs, services, traceId = job.callId ?? job.sessionId?.toLowerCase() } = job.filter;
  const tally = await readSources(input, { sinceMs, untilMs, services, traceId, withContext: false }, collector);
  return { calls: collector.share(), tally };
}

export function notFound(sought: string, { damaged_lines, first_damage }: InputTally): UserError {
  const damage = damaged_lines > 0 ? ` It may be in a damaged line, such as ${first_damage}.` : '';
  return new UserError(`No call found with ${sought}.${damage}`);
}

/** A cursor holds the last call's place, so calls that arrive between pages shift nothing. */
function encodeCursor({ startMs, spanId, traceId }: Position): string {
  return Buffer.from(JSON.stringify([startMs, spanId, traceId])).toString('base64url');
}

function decodeCursor(cursor: string): Position {
  const [startMs, spanId, traceId] = itemsOf(parseJson(Buffer.from(cursor, 'base64url').toString()));
  if (typeof startMs !== 'number' || typeof spanId !== 'string' || typeof traceId !== 'string') {
    throw new UserError('--cursor is not valid. Pass the cursor of the previous page, unchanged.');
  }
  return { startMs, spanId, traceId };
}
