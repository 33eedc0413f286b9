import { scopeOf } from '../call.js';
import { digestArguments } from './argument-digest.js';
import { fingerprint, identityOf, keyOf, localTraceOf, NO_FINGERPRINT } from './fingerprint.js';
import type { Span } from './span.js';

/** The parts of a span that go together. Few spans differ in their route or their ending, so each is stored once. */
const PARTS = {
  route: [
    'resource',
    'method',
    'serverName',
    'serverVersion',
    'clientName',
    'tool',
    'effect',
    'connector',
    'profile',
    'prompt',
    'resourceUri',
  ],
  ending: [
    'outcome',
    'isEmpty',
    'repeat',
    'retry',
    'continuation',
    'argumentsTruncated',
    'resultTruncated',
    'unflaggedError',
    'errorReason',
    'errorOutline',
    'errorCode',
    'exceptionType',
    'codeFile',
    'codeLine',
    'httpStatusCode',
    'upstreamStatus',
    'exitCode',
    'invalidFields',
    'undeclaredFields',
    'toolOutline',
    'toolNames',
    'toolSchemaBytes',
    'toolDefinitionHashes',
  ],
  ids: ['spanId', 'traceId', 'argsHash', 'jsonRpcId', 'sessionId', 'requestId', 'conversationId', 'taskId'],
} as const;

type Part<Name extends keyof typeof PARTS> = Pick<Span, (typeof PARTS)[Name][number]>;

/** Who asked what of whom. */
export type Route = Part<'route'>;
/** How it went. */
export type Ending = Part<'ending'>;
export type Ids = Part<'ids'>;

/** A span without its bodies, as the store takes it. Threads make these, so all that costs time is done here. */
export interface Entry {
  /** These three are packed. */
  readonly route: string;
  readonly ending: string;
  readonly ids: string;
  readonly callerId: string | undefined;
  readonly hashKeyId: string | undefined;
  readonly fieldNames: string | undefined;
  readonly fieldDigests: string;
  readonly isTask: boolean;
  readonly startMs: number;
  readonly endMs: number;
  readonly requestBytes: number | undefined;
  readonly responseBytes: number | undefined;
  readonly textBytes: number | undefined;
  readonly mediaBytes: number | undefined;
  /** Fingerprints. */
  readonly identity: number;
  readonly scope: number;
  readonly session: number;
  readonly conversation: number;
  /** Set where the scope is the trace, to look up where that began. */
  readonly localTrace: number;
  readonly sameCall: number;
  /** Keys. */
  readonly answer: number;
  readonly spanId: number;
  readonly traceId: number;
  readonly requestId: number;
  readonly jsonRpcId: number;
}

export function entryOf(span: Span): Entry {
  const scope = scopeOf(span);
  const isTraceScope = scope?.startsWith(span.traceId) === true;
  const session = fingerprint(span.sessionId);
  const { names, digests } = digestArguments(span);
  return {
    route: pack('route', span),
    ending: pack('ending', span),
    ids: pack('ids', span),
    callerId: span.callerId,
    hashKeyId: span.hashKeyId,
    fieldNames: names,
    fieldDigests: digests,
    isTask: span.taskId !== undefined,
    startMs: span.startMs,
    endMs: Math.max(span.startMs, span.endMs),
    requestBytes: span.requestBytes,
    responseBytes: span.responseBytes,
    textBytes: span.textBytes,
    mediaBytes: span.mediaBytes,
    identity: identityOf(span),
    scope: scope === span.sessionId ? session : fingerprint(scope),
    session,
    conversation: fingerprint(span.conversationId),
    localTrace: isTraceScope ? localTraceOf(span) : NO_FINGERPRINT,
    sameCall: span.argsHash === undefined ? NO_FINGERPRINT : fingerprint(scope ?? '', span.tool, span.argsHash),
    // Scrubbing makes different answers alike, and the size still tells many of them apart.
    answer: (keyOf(span.result) + (span.textBytes ?? span.responseBytes ?? 0)) >>> 0,
    spanId: keyOf(span.spanId),
    traceId: keyOf(span.traceId),
    requestId: keyOf(span.requestId?.toLowerCase()),
    jsonRpcId: keyOf(span.jsonRpcId?.toLowerCase()),
  };
}

/** The values in order, as JSON. What is seldom there comes last, and is left off. */
export function pack<Name extends keyof typeof PARTS>(part: Name, span: Part<Name>): string {
  const names: readonly (keyof Part<Name>)[] = PARTS[part];
  const values: unknown[] = [];
  for (let index = 0; index < names.length; index++) {
    const value = span[names[index] as keyof Part<Name>];
    if (value !== undefined) values[index] = value;
  }
  return JSON.stringify(values);
}

export function unpack<Name extends keyof typeof PARTS>(part: Name, packed: string): Part<Name> {
  const values = JSON.parse(packed) as unknown[];
  // Set one by one, so many properties would make a slow dictionary of the object.
  return Object.fromEntries(
    PARTS[part].map((name, index) => [name, values[index] ?? undefined]),
  ) as unknown as Part<Name>;
}
