import { scopeOf } from '../call.js';
import { digestArguments } from './argument-digest.js';
import { fingerprint, identityOf, keyOf, localTraceOf, NO_FINGERPRINT } from './fingerprint.js';
import { pack, packRecurring } from './parts.js';
import type { Span } from './span.js';

/** Places in `labels`. */
const LABELS = ['route', 'ending', 'callerId', 'hashKeyId', 'fieldNames'] as const;
/** A size that is not known is NaN. */
const NUMBERS = ['startMs', 'endMs', 'requestBytes', 'responseBytes', 'textBytes', 'mediaBytes', 'isTask'] as const;
const FINGERPRINTS = ['identity', 'scope', 'session', 'conversation', 'localTrace', 'sameCall'] as const;
const KEYS = ['answer', 'spanId', 'traceId', 'requestId', 'jsonRpcId'] as const;
const COLUMNS = [...LABELS, ...NUMBERS, ...FINGERPRINTS, ...KEYS];

/**
 * Spans without their bodies, as the store takes them. All that costs time is done in making these, which any thread
 * can; they are columns, as an object for each span would cost as much again to pass between threads.
 */
export interface Entries {
  readonly length: number;
  readonly columns: Readonly<Record<(typeof COLUMNS)[number], Float64Array>>;
  readonly labels: readonly (string | undefined)[];
  /** A line for each span: its packed ids, and then the digests of its arguments. */
  readonly lines: string;
}

export function entriesOf(spans: readonly Span[]): Entries {
  const { length } = spans;
  const numbers = new Float64Array(COLUMNS.length * length);
  const columns = Object.fromEntries(
    COLUMNS.map((name, index) => [name, numbers.subarray(index * length, (index + 1) * length)]),
  ) as Entries['columns'];
  const places = new Map<string | undefined, number>([[undefined, 0]]);
  const placeOf = (label: string | undefined): number => places.get(label) ?? places.set(label, places.size).size - 1;

  const lines = spans.map((span, at) => {
    const scope = scopeOf(span);
    const session = fingerprint(span.sessionId);
    const { names, digests } = digestArguments(span);
    columns.route[at] = placeOf(packRecurring('route', span));
    columns.ending[at] = placeOf(packRecurring('ending', span));
    columns.callerId[at] = placeOf(span.callerId);
    columns.hashKeyId[at] = placeOf(span.hashKeyId);
    columns.fieldNames[at] = placeOf(names);
    columns.startMs[at] = span.startMs;
    columns.endMs[at] = Math.max(span.startMs, span.endMs);
    columns.requestBytes[at] = span.requestBytes ?? NaN;
    columns.responseBytes[at] = span.responseBytes ?? NaN;
    columns.textBytes[at] = span.textBytes ?? NaN;
    columns.mediaBytes[at] = span.mediaBytes ?? NaN;
    columns.isTask[at] = Number(span.taskId !== undefined);
    columns.identity[at] = identityOf(span);
    columns.scope[at] = scope === span.sessionId ? session : fingerprint(scope);
    columns.session[at] = session;
    columns.conversation[at] = fingerprint(span.conversationId);
    // Where the scope is the trace, this finds where that began.
    columns.localTrace[at] = scope?.startsWith(span.traceId) ? localTraceOf(span) : NO_FINGERPRINT;
    columns.sameCall[at] = fingerprint(span.argsHash, span.tool, scope);
    // Scrubbing makes different answers alike, and the size still tells many of them apart.
    columns.answer[at] = (keyOf(span.result) + (span.textBytes ?? span.responseBytes ?? 0)) >>> 0;
    columns.spanId[at] = keyOf(span.spanId);
    columns.traceId[at] = keyOf(span.traceId);
    columns.requestId[at] = keyOf(span.requestId?.toLowerCase());
    columns.jsonRpcId[at] = keyOf(span.jsonRpcId?.toLowerCase());
    return `${pack('ids', span)}${digests}\n`;
  });
  return { length, columns, labels: [...places.keys()], lines: lines.join('') };
}
