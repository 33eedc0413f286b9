import type { Span } from '../span.js';
import type { Window } from './windows.js';

export const LISTING = 'tools/list';
/** A busy server lists the same tools thousands of times a day. */
export const ENOUGH_LISTINGS = 32;
/** Of the many messages about a task, only the one with its end has the task's id. */
export const TASK_ENDS = [
  'tasks/get',
  'tasks/result',
  'tasks/cancel',
  'tasks/update',
  'tasks/list',
  'notifications/tasks',
  'notifications/tasks/status',
];

export interface Query extends Window {
  readonly methods: readonly string[];
  /** Any, if not given. */
  readonly services: readonly string[] | undefined;
  /** It asks for what has arrived since a like query. */
  readonly isRepeat?: boolean;
  /** It is no error if the store has no MCP spans at all. */
  readonly mayBeEmpty?: boolean | undefined;
}

/** Jaeger or Tempo. Either may give more than was asked for. */
export interface TraceStore {
  trace(traceId: string): Promise<Span[]>;
  search(query: Query): AsyncGenerator<Span[]>;
  /** Each service's tool listings of the day before: all of them, or enough of the latest. */
  listingsBefore(ms: number, services: Query['services']): AsyncGenerator<Span[]>;
}
