import { isReadable, type Call } from './call.js';
import type { Span } from './input/span.js';
import { groupBy } from './statistics.js';

/** The first request to carry a task's end is the only span, beside the call's, with a task id. */
export function endsTask(span: Span): span is Call {
  return span.taskId !== undefined && isEnd(span) && isReadable(span);
}

function isEnd({ method }: Span): boolean {
  return method !== 'tools/call';
}

/** Gives each call that was answered with a task the outcome and the end of that task, if its end is among the spans. */
export function joinTasks(spans: readonly Call[]): { calls: Call[]; unfinished: number } {
  const calls: Call[] = [];
  const unfinished = new Set<string>();
  for (const sameId of groupBy(spans, ({ taskId }) => taskId).values()) {
    // A server that numbers its tasks gives the same ids again in each process.
    const sessions = groupBy(sameId, ({ sessionId, serverName }) => JSON.stringify([sessionId, serverName]));
    const leftOver = [...sessions.values()].flatMap((inSession) => pairUp(inSession, calls));
    // A task may also be fetched in another session than the one that began it.
    for (const span of pairUp(leftOver, calls).filter((left) => !isEnd(left))) {
      calls.push(span);
      unfinished.add(span.spanId);
    }
  }
  return { calls, unfinished: unfinished.size };
}

/** Joins each end to the latest call before it, and to any copies of that. Returns the spans that found no partner. */
function pairUp(spans: readonly Call[], joined: Call[]): Call[] {
  const leftOver: Call[] = [];
  let waiting: Call[] = [];
  const timeOf = (span: Call): number => (isEnd(span) ? span.endMs : span.startMs);
  for (const span of spans.toSorted((a, b) => timeOf(a) - timeOf(b))) {
    if (isEnd(span) && waiting.length > 0) {
      for (const call of waiting) joined.push(withEnd(call, span));
      waiting = [];
    } else if (isEnd(span)) {
      leftOver.push(span);
    } else {
      if (waiting[0]?.spanId !== span.spanId) leftOver.push(...waiting.splice(0));
      waiting.push(span);
    }
  }
  return [...leftOver, ...waiting];
}

function withEnd(call: Call, end: Call): Call {
  return {
    ...call,
    endMs: end.endMs,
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
