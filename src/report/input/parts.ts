import { begin, end, mix } from './fingerprint.js';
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

const MOST_REMEMBERED = 10_000;
const packedByFingerprint = new Map<number, string>();

/** The values in order, as JSON. What is seldom there comes last, and is left off. */
export function pack<Name extends keyof typeof PARTS>(part: Name, span: Part<Name>): string {
  const names: readonly (keyof Part<Name>)[] = PARTS[part];
  let length = names.length;
  while (length > 0 && span[names[length - 1] as keyof Part<Name>] === undefined) length -= 1;
  const values: unknown[] = [];
  for (let index = 0; index < length; index++) values.push(span[names[index] as keyof Part<Name>]);
  return JSON.stringify(values);
}

/** The same, for a part that recurs. It gives the very string that it gave before, which is then quick to look up. */
export function packRecurring(part: 'route' | 'ending', span: Span): string {
  const names = PARTS[part];
  begin();
  for (let index = 0; index < names.length; index++) {
    const value = span[names[index] as keyof Span];
    if (value !== undefined) mix(textOf(value), part === 'route' ? index : PARTS.route.length + index);
  }
  const fingerprint = end();
  let packed = packedByFingerprint.get(fingerprint);
  if (packed === undefined) {
    if (packedByFingerprint.size === MOST_REMEMBERED) packedByFingerprint.clear();
    packedByFingerprint.set(fingerprint, (packed = pack(part, span)));
  }
  return packed;
}

/** The spans of one export share their resource. */
let lastObject = { value: {}, json: '{}' };

function textOf(value: NonNullable<Span[keyof Span]>): string {
  if (typeof value !== 'object') return String(value);
  if (value !== lastObject.value) lastObject = { value, json: JSON.stringify(value) };
  return lastObject.json;
}

export function unpack<Name extends keyof typeof PARTS>(part: Name, packed: string): Part<Name> {
  const values = JSON.parse(packed) as unknown[];
  // Set one by one, so many properties would make a slow dictionary of the object.
  return Object.fromEntries(
    PARTS[part].map((name, index) => [name, values[index] ?? undefined]),
  ) as unknown as Part<Name>;
}
