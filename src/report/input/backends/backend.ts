import { recordsCall } from '../../call.js';
import { UserError } from '../../../user-error.js';
import type { Narrowing } from '../narrowing.js';
import type { Span } from '../span.js';
import type { InputTally } from '../tally.js';
import { Endpoint, QUERY_PORTS } from './endpoint.js';
import { Jaeger } from './jaeger.js';
import { Tempo } from './tempo.js';

const TRACE_ID = /^[\da-f]{32}$/;

export async function* readBackend(
  address: string,
  headers: readonly [string, string][],
  narrowing: Narrowing,
  tally: InputTally,
): AsyncGenerator<Span[]> {
  const endpoint = new Endpoint(address, headers);
  const backend = (await Tempo.at(endpoint, tally)) ?? (await Jaeger.at(endpoint));
  if (!backend) {
    throw new UserError(`${endpoint.address} has no Jaeger query API, nor Tempo's. ${QUERY_PORTS}`);
  }
  const { traceId } = narrowing;
  const trace = traceId !== undefined && TRACE_ID.test(traceId) ? await backend.trace(traceId) : [];
  const calls = trace.filter(recordsCall);
  // A request id taken from `x-trace-id` may name a trace that holds only the gateway's spans, and a task may end in
  // another trace.
  if (calls.length > 0 && calls.every(({ taskId }) => taskId === undefined)) yield trace;
  else yield* backend.search(narrowing);
}
