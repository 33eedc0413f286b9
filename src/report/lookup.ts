import { itemsOf } from '../methods/fields.js';
import { callDetail, listedCall, type CallDetail, type ListedCall } from './call-json.js';
import type { Call } from './call.js';
import { hasRequestId, matches, type Filter } from './filter.js';
import { parseJson } from './input/json.js';
import { readSources, type Input } from './input/source.js';
import type { InputTally } from './input/tally.js';
import { compareText } from './statistics.js';
import { UserError } from './user-error.js';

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

/** A call's place in the listing. A cursor holds one, so calls that arrive between pages shift nothing. */
interface Position {
  readonly startMs: number;
  readonly spanId: string;
  readonly traceId: string;
}

export async function listCalls(input: Input, filter: Filter, size: number, cursor?: string): Promise<CallPage> {
  const after = cursor === undefined ? undefined : decodeCursor(cursor);
  const newest = new NewestCalls(size + 1);
  const tally = await readSources(input, filter, {
    call(call) {
      if (matches(filter, call) && (!after || newestFirst(after, call.span) < 0)) newest.offer(call);
    },
  });
  const calls = newest.take();
  const last = calls.length > size ? calls[size - 1] : undefined;
  return {
    calls: calls.slice(0, size).map(listedCall),
    next_cursor: last ? encodeCursor(last.span) : null,
    input: tally,
  };
}

export async function findCall(input: Input, filter: Filter, givenId: string): Promise<ShownCall> {
  const id = givenId.toLowerCase();
  const newest = new NewestCalls(1 + DEFAULT_PAGE_SIZE);
  const tally = await readSources(
    input,
    { ...filter, traceId: filter.traceId ?? id },
    {
      call(call) {
        const { span } = call;
        const named = span.spanId === id || span.traceId === id || hasRequestId(span, id);
        if (named && matches(filter, call)) newest.offer(call);
      },
    },
  );
  const [call, ...others] = newest.take();
  if (!call) {
    const damage = tally.damaged_lines > 0 ? ` It may be in a damaged line, such as ${tally.first_damage}.` : '';
    throw new UserError(`No call found with the span, trace or request id ${givenId}.${damage}`);
  }
  return { ...callDetail(call), other_matches: others.map(({ span }) => span.spanId), input: tally };
}

/** Keeps the newest few of any number of calls, each once. */
class NewestCalls {
  readonly #capacity: number;
  #calls: Call[] = [];

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  offer(call: Call): void {
    if (this.#calls.push(call) >= 2 * this.#capacity) this.#calls = this.take();
  }

  take(): Call[] {
    const sorted = this.#calls.sort((a, b) => newestFirst(a.span, b.span));
    return sorted
      .filter(({ span }, index) => index === 0 || newestFirst(span, (sorted[index - 1] as Call).span) !== 0)
      .slice(0, this.#capacity);
  }
}

function newestFirst(a: Position, b: Position): number {
  return b.startMs - a.startMs || compareText(a.spanId, b.spanId) || compareText(a.traceId, b.traceId);
}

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
