import type { RemovedValues } from '../privacy/removed-values.js';
import type { Safe } from '../privacy/safe.js';
import type { Effect } from './effect.js';
import type { Outcome, Reason } from './outcome.js';
import type { Repeat, Retry } from './retries.js';
import type { Tool } from './tool-list.js';

/**
 * All that is kept of a call. Raw payloads stop before it: every text here is `Safe` or one of a fixed set. It is a
 * class so that every call's record has one shape, which V8 fills several times faster than an object that grows.
 */
export class CallRecord {
  method?: Safe;
  operation?: 'execute_tool';
  tool?: Safe;
  prompt?: Safe;
  resourceUri?: Safe;
  taskId?: Safe;
  jsonRpcId?: Safe;
  protocolVersion?: Safe;
  sessionId?: Safe;
  conversationId?: Safe;
  networkTransport?: 'pipe' | 'tcp';
  networkProtocol?: 'http';
  serverAddress?: Safe;
  serverPort?: number;
  errorType?: Safe;
  rpcStatusCode?: Safe;
  httpStatusCode?: number;
  exitCode?: number;
  exceptionType?: Safe;
  outcome?: Outcome | 'error';
  errorReason?: Reason;
  upstreamStatus?: number;
  errorOutline?: Safe;
  codeFile?: Safe;
  codeLine?: number;
  unflaggedError?: boolean;
  errorCode?: Safe;
  invalidFields?: Safe[];
  undeclaredFields?: Safe[];
  toolOutline?: Safe;
  effect?: Effect;
  argsHash?: Safe;
  hashKeyId?: Safe;
  requestBytes?: number;
  responseBytes?: number;
  textBytes?: number;
  mediaBytes?: number;
  isEmpty?: boolean;
  clientName?: Safe;
  callerId?: Safe;
  serverName?: Safe;
  serverVersion?: Safe;
  connector?: Safe;
  profile?: Safe;
  requestId?: Safe;
  repeat?: Repeat;
  retry?: Retry;
  retryScope?: 'conversation' | 'caller' | 'trace' | 'none';
  continuation?: 'input' | 'page';
  toolNames?: Safe[];
  toolSchemaBytes?: number[];
  toolDefinitionHashes?: Safe[];
  arguments?: Safe;
  result?: Safe;
  argumentsTruncated?: boolean;
  resultTruncated?: boolean;
  recordIds?: Safe[];
}

/** Puts an error's message in the published words. `names` may stay whole: the tool's fields and the vouched code. */
export type Outliner = (message: string, names: ReadonlySet<string>) => Safe | undefined;

/** All that is kept only with bodies. Only the `mcp-spans` entry point has one. `tools` are all of the server's. */
export interface BodyCapture {
  outliner(tools: () => Iterable<Tool>, removed?: RemovedValues): Outliner;
  toolOutline(name: string, tools: () => Iterable<Tool>): Safe | undefined;
  undeclaredFields(args: unknown, body: Safe, inputSchema: unknown): Safe[] | undefined;
  addArguments(record: CallRecord, args: unknown): void;
  addAnswer(record: CallRecord, resultOrError: unknown, removed?: RemovedValues): void;
}
