import type { ArgsHasher } from '../privacy/hash.js';
import type { Redaction } from '../privacy/redaction.js';
import type { RemovedValues } from '../privacy/removed-values.js';
import type { Safe } from '../privacy/safe.js';
import type { Evidence, Side } from '../answers/answer.js';
import type { Effect } from './effect.js';
import type { Fields } from './fields.js';
import type { Declarations, Offer } from './offer.js';
import type { BodyCapture, CallRecord } from './record.js';
import type { Attempt } from './retries.js';
import type { TaskLedger } from './task-ledger.js';
import type { Failure } from './user-rules.js';

/** The options that bear on how messages are read. */
export interface ReadingSettings {
  readonly rules: Redaction;
  readonly hasher: ArgsHasher;
  readonly bodies: BodyCapture | undefined;
  readonly effects: ReadonlyMap<string, Effect>;
  readonly isEmpty?: ((tool: string, result: unknown) => boolean | undefined) | undefined;
}

/** What a conversation has learnt from the messages that passed. */
export interface Knowledge {
  readonly offer: Offer;
  clientInfo?: unknown;
  protocolVersion?: unknown;
}

/**
 * What may vouch for a tool that is not declared. Inside a server nothing does, as it can be asked; on the wire a
 * successful reply does; and a client that has seen no listing goes by the name's shape.
 */
export type Vouching = 'nothing' | 'success' | 'shape';

/** One request as a row reads it. */
export interface Reading {
  readonly record: CallRecord;
  params: Fields;
  /** `server` for a request that was received, and `client` for one that was sent, whichever peer we are. */
  readonly side: Side;
  readonly settings: ReadingSettings;
  readonly evidence: Evidence;
  readonly offer: Offer;
  readonly declarations: Declarations;
  readonly vouching: Vouching;
  /** Absent where tasks are not tool calls: in requests to a client. */
  readonly tasks: TaskLedger | undefined;
  /** Absent on a client's span, and on one that is not sampled. */
  bodies?: BodyCapture | undefined;
  attempt?: Attempt | undefined;
  /** What the span does not show of a tool's arguments. */
  removed?: RemovedValues | undefined;
  /** What the attributes of a failure were read from. */
  failure?: Failure | undefined;
  /** Says on stderr that something was left out. */
  readonly warn: (message: string) => void;
}

/** A message that was too large to read: what is left of it has no body, and this is the size that it had. */
export type Oversize = number | undefined;

/** How one MCP method is named and read. */
export interface MethodRow {
  readonly method: Safe;
  /** The sides on which it is traced whatever the `methods` option says. */
  readonly tracedBy?: readonly Side[];
  /** The record's field that follows the method in the span's name. */
  readonly namedAfter?: 'tool' | 'prompt';
  /** It may tell how a task ended, and then it gets a span even if the method is not traced. */
  readonly endsTasks?: 'by reply' | 'by notice';
  /** It opens a connection, and gets a span if it fails, even if the method is not traced. */
  readonly isHandshake?: true;
  /** Runs before the span starts. A promise delays the span's end, never the request. */
  readonly findTarget?: (reading: Reading) => Promise<void> | void;
  readonly readRequest: (reading: Reading, oversize: Oversize) => void;
  readonly readReply: (reading: Reading, reply: Fields, oversize: Oversize) => void;
  /** Runs last, whether or not there was a reply. */
  readonly conclude?: (reading: Reading) => void;
  /** Runs on each successful reply, traced or not. */
  readonly learn?: (known: Knowledge, result: Fields, params: Fields) => void;
}
