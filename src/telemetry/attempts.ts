import { retryScopeOf } from '../methods/retry-scope.js';
import type { Attempt, FinishAttempt } from '../methods/retries.js';
import type { Reading } from '../methods/row.js';
import type { Recorder } from './recorder.js';

const LONGEST_NAME = 256;

/** Enters a tool call with the retry judge, if it has a scope and a hash. */
export function beginAttempt(
  { settings, retries }: Recorder,
  reading: Reading,
  traceId: string | undefined,
  startMs: number,
): FinishAttempt<Attempt> | undefined {
  const { record, params, evidence, vouching } = reading;
  const { sessionId, conversationId, serverName, argsHash, hashKeyId } = record;
  if (!argsHash || !hashKeyId) return undefined;
  const callerId = (settings.callerId ?? settings.callerFrom) && record.callerId;
  if (!sessionId)
    record.retryScope = conversationId ? 'conversation' : callerId ? 'caller' : traceId ? 'trace' : 'none';
  const scope = retryScopeOf({ sessionId, conversationId, callerId, traceId, serverName });
  const isInvented = evidence.toolExists === false && vouching === 'nothing';
  if (!scope || typeof params.name !== 'string' || isInvented) return undefined;
  reading.attempt = { argsHash, hashKeyId, startMs, continues: record.continuation !== undefined };
  return retries.begin(scope, params.name.slice(0, LONGEST_NAME), reading.attempt);
}
