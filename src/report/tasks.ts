import { isReadable, type Call } from './call.js';
import { identityOf } from './fingerprint.js';
import type { Span } from './input/span.js';

/** Beside the call, only a request that carries a task's end has the task's id. */
export function endsTask(span: Span): span is Call {
  return span.taskId !== undefined && isEnd(span) && isReadable(span);
}

function isEnd({ method }: Span): boolean {
  return method !== 'tools/call';
}

/** Gives each call that was answered with a task the outcome and the end of that task, if that is among the spans. */
export function joinTasks(spans: readonly Call[]): { calls: Call[]; unfinished: number } {
  const timeOf = (span: Call): number => (isEnd(span) ? span.endMs : span.startMs);
  const latestCall = new Map<string | undefined, Call>();
  const joined = new Map<number, Call>();
  for (const span of spans.toSorted((a, b) => timeOf(a) - timeOf(b))) {
    // A server that numbers its tasks repeats their ids in each process, yet a task may end in another session.
    const inSession = JSON.stringify([span.taskId, span.sessionId, span.serverName]);
    if (!isEnd(span)) {
      latestCall.set(inSession, span).set(span.taskId, span);
      continue;
    }
    const call = latestCall.get(inSession) ?? latestCall.get(span.taskId);
    if (!call) continue;
    // A status may say that a task is over before its result says how it went.
    const endMs = joined.get(identityOf(call))?.endMs ?? span.endMs;
    joined.set(identityOf(call), withEnd(call, span, endMs));
  }
  const calls = spans.filter((span) => !isEnd(span));
  return {
    calls: calls.map((call) => joined.get(identityOf(call)) ?? call),
    unfinished: new Set(calls.map(identityOf)).size - joined.size,
  };
}

function withEnd(call: Call, end: Call, endMs: number): Call {
  return {
    ...call,
    endMs,
    outcome: end.outcome,
    errorReason: end.errorReason,
    errorOutline: end.errorOutline,
    errorCode: end.errorCode,
    exceptionType: end.exceptionType,
    upstreamStatus: end.upstreamStatus,
    codeFile: end.codeFile,
    codeLine: end.codeLine,
    unflaggedError: end.unflaggedError,
    isEmpty: end.isEmpty,
    responseBytes: end.responseBytes ?? call.responseBytes,
    textBytes: end.textBytes,
    mediaBytes: end.mediaBytes,
  };
}
