import { ATTR } from '../../telemetry/attributes.js';
import { parseJson } from './json.js';

const TEXTS = [
  'method',
  'tool',
  'prompt',
  'resourceUri',
  'taskId',
  'effect',
  'jsonRpcId',
  'requestId',
  'sessionId',
  'conversationId',
  'clientName',
  'callerId',
  'serverName',
  'serverVersion',
  'connector',
  'profile',
  'outcome',
  'errorReason',
  'errorOutline',
  'toolOutline',
  'errorCode',
  'exceptionType',
  'codeFile',
  'argsHash',
  'hashKeyId',
  'repeat',
  'retry',
  'retryScope',
  'continuation',
  'arguments',
  'result',
] as const;
const NUMBERS = [
  'httpStatusCode',
  'upstreamStatus',
  'codeLine',
  'exitCode',
  'requestBytes',
  'responseBytes',
  'textBytes',
  'mediaBytes',
] as const;
const FLAGS = ['isEmpty', 'unflaggedError', 'argumentsTruncated', 'resultTruncated'] as const;
const LISTS = [
  'invalidFields',
  'undeclaredFields',
  'recordIds',
  'toolNames',
  'toolSchemaBytes',
  'toolDefinitionHashes',
] as const;

type Attributes<Names extends readonly string[], Value> = Readonly<Partial<Record<Names[number], Value>>>;

/** The process that wrote a span. */
export interface Resource {
  readonly service?: string;
  readonly version?: string;
  readonly environment?: string;
}

/** What every format says of a span beside its attributes. An id that is unset is empty, and a time NaN. */
export interface SpanHead {
  readonly resource: Resource;
  readonly name: string;
  readonly traceId: string;
  readonly spanId: string;
  readonly parentSpanId: string;
  readonly kind: 'server' | 'client' | undefined;
  readonly startMs: number;
  readonly endMs: number;
}

/** Plain data, so that it can pass between threads. Attributes go by their names in `ATTR`. */
export interface Span
  extends
    SpanHead,
    Attributes<typeof TEXTS, string>,
    Attributes<typeof NUMBERS, number>,
    Attributes<typeof FLAGS, boolean>,
    Attributes<typeof LISTS, readonly unknown[]> {}

export interface Reader {
  readonly type: 'text' | 'number' | 'flag' | 'list';
  readonly field: keyof Span;
  readonly read: (value: unknown) => unknown;
}

const READERS = new Map<unknown, Reader>([
  ...TEXTS.map((field) => [ATTR[field], { type: 'text', field, read: textOf }] as const),
  ...NUMBERS.map((field) => [ATTR[field], { type: 'number', field, read: sizeOf }] as const),
  ...FLAGS.map((field) => [ATTR[field], { type: 'flag', field, read: flagOf }] as const),
  ...LISTS.map((field) => [ATTR[field], { type: 'list', field, read: listOf }] as const),
]);

const HEAD = ['resource', 'name', 'traceId', 'spanId', 'parentSpanId', 'kind', 'startMs', 'endMs'];
/** Every span is a copy of this, so that all have one shape, which V8 reads several times faster. */
const BLANK = Object.fromEntries([...HEAD, ...TEXTS, ...NUMBERS, ...FLAGS, ...LISTS].map((name) => [name, undefined]));

export function newSpan(head: SpanHead): Span {
  return Object.assign({ ...BLANK }, head);
}

export function readerOf(key: unknown): Reader | undefined {
  return READERS.get(key);
}

/** Nothing in a file is trusted to have the right type: what does not reads as absent. */
export function setAttribute(span: Span, reader: Reader | undefined, value: unknown): void {
  if (reader) (span as Record<keyof Span, unknown>)[reader.field] = reader.read(value);
}

export function resourceOf(attribute: (key: string) => unknown): Resource {
  return {
    service: textOf(attribute('service.name')),
    version: textOf(attribute('service.version')),
    environment: textOf(attribute('deployment.environment.name') ?? attribute('deployment.environment')),
  };
}

export function textOf(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

export function textsIn(list: readonly unknown[] = []): string[] {
  return list.filter((item) => typeof item === 'string');
}

export function sizeOf(value: unknown): number | undefined {
  const size = numberOf(value);
  return Number.isSafeInteger(size) && size >= 0 ? size : undefined;
}

/** OTLP JSON allows a 64-bit integer as a string or as a number. */
export function numberOf(value: unknown): number {
  return typeof value === 'number' || (typeof value === 'string' && value !== '') ? Number(value) : NaN;
}

function flagOf(value: unknown): boolean {
  return value === true || value === 'true';
}

function listOf(value: unknown): readonly unknown[] | undefined {
  // Jaeger's older storage model has no arrays, and keeps them as JSON text.
  const list = typeof value === 'string' ? parseJson(value) : value;
  return Array.isArray(list) ? list : undefined;
}
