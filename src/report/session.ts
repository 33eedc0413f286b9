import type { Retry } from '../methods/retries.js';
import { callDetail, type CallDetail } from './call-json.js';
import { CallTable } from './call-table.js';
import { toolOf, type Call } from './call.js';
import { matches, type Filter } from './filter.js';
import type { Input } from './input/source.js';
import type { InputTally } from './input/tally.js';
import { notFound, selectCalls } from './lookup.js';
import { judgeCalls } from './traffic.js';

export interface Step {
  readonly call: Call;
  /** Judged afresh, as the report does. */
  readonly retry: Retry | undefined;
  /** How long no call had been running. */
  readonly pauseMs: number;
}

export interface Session {
  readonly id: string;
  /** The oldest first. */
  readonly steps: readonly Step[];
  readonly input: InputTally;
}

export async function findSession(input: Input, filter: Filter, id: string): Promise<Session> {
  // The other filters wait until the calls are judged, so that a retry stays one without the call before it.
  const { sinceMs, untilMs, services } = filter;
  const job = { filter: { sinceMs, untilMs, services }, capacity: Infinity, sessionId: id };
  const { calls, tally } = await selectCalls(input, job);
  const steps = stepsOf(calls.reverse()).filter(({ call }) => matches(filter, call, toolOf(call)));
  if (steps.length === 0) throw notFound(`the session or trace id ${id}`, tally);
  return { id, steps, input: tally };
}

export function sessionJson({ steps, input }: Session): { calls: CallDetail[]; input: InputTally } {
  return { calls: steps.map(({ call }) => callDetail(call)), input };
}

function stepsOf(calls: readonly Call[]): Step[] {
  const table = new CallTable();
  for (const call of calls) table.add(call, true);
  const { verdicts } = judgeCalls(table);
  const pauses = table.pausesMs([...calls.keys()]);
  return calls.map((call, row) => ({ call, retry: verdicts.retry[row], pauseMs: pauses[row] ?? 0 }));
}
