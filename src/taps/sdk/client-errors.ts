import { classNameOf } from '../../answers/answer.js';
import { fieldsOf } from '../../methods/fields.js';
import type { Reason } from '../../methods/outcome.js';
import { ownText } from '../../privacy/safe.js';
import { guard } from '../../telemetry/diagnostics.js';
import type { Ending, Operation } from '../../telemetry/operation.js';
import { errorInBody } from '../../wire/refusal-body.js';

// SDK 1.x makes these two codes locally; they never came over the wire.
const TIMEOUT: ReadonlySet<unknown> = new Set([-32001, 'REQUEST_TIMEOUT']);
const CLOSED: ReadonlySet<unknown> = new Set([-32000, 'CONNECTION_CLOSED', 'NOT_CONNECTED']);
const LOCAL_MESSAGE = /timed out|timeout exceeded|connection closed/i;

/** Why a server could not be started or reached. */
const REASON_OF_SYSTEM_ERROR: ReadonlyMap<unknown, Reason> = new Map([
  ['ENOENT', 'not_found'],
  ['EACCES', 'permission_denied'],
  ['ECONNREFUSED', 'unavailable'],
  ['ENOTFOUND', 'unavailable'],
]);

/** `fetch` and the SDKs each wrap the system's error in one of their own. */
function systemCodeOf(error: unknown, levels = 4): unknown {
  const { code, cause } = fieldsOf(error);
  return cause && levels > 0 ? systemCodeOf(cause, levels - 1) : code;
}

function httpStatusOf(error: unknown): number | undefined {
  const { status, statusCode, code, name } = fieldsOf(error);
  if (name === 'UnauthorizedError' || (error as object | undefined)?.constructor?.name === 'UnauthorizedError') {
    return 401;
  }
  // A JSON-RPC error may have a code in this range too.
  const candidate = status ?? statusCode ?? (name === 'McpError' || name === 'ProtocolError' ? undefined : code);
  return typeof candidate === 'number' && candidate >= 400 && candidate < 600 ? candidate : undefined;
}

/** Both SDK lines quote a refusal's body in their error's message. */
function rpcErrorIn(message: unknown): unknown {
  return typeof message === 'string' ? errorInBody(message.slice(message.indexOf('{'))) : undefined;
}

function endingOf(error: unknown, { rules }: Operation): Ending {
  const { code, message, data } = fieldsOf(error);
  const isLocal = typeof code === 'string' || LOCAL_MESSAGE.test(String(message).slice(0, 200));
  if (isLocal && TIMEOUT.has(code)) {
    return { outcome: 'cancelled', details: { errorType: ownText('timeout') } };
  }
  if (isLocal && CLOSED.has(code)) return { outcome: 'connection_closed' };
  const httpStatusCode = httpStatusOf(error);
  if (httpStatusCode) return { outcome: 'refused', details: { httpStatusCode }, rpcError: rpcErrorIn(message) };
  if (typeof code === 'number') return { reply: { error: { code, message, data } } };
  const errorType = classNameOf(error, rules) ?? ownText('_OTHER');
  const errorReason = REASON_OF_SYSTEM_ERROR.get(systemCodeOf(error));
  return { outcome: 'connection_closed', details: { errorType, errorReason } };
}

/** For a reply that broke the protocol's schema or the tool's own, which is the server's fault. */
export function endWithUnusableResult(operation: Operation, error: unknown, ending: Ending = {}): void {
  const errorType = classNameOf(error, operation.rules) ?? ownText('_OTHER');
  operation.end({ outcome: 'crashed', details: { errorType, errorReason: 'bug' }, atMs: ending.atMs });
}

/** Ends a request that we sent by the error that it was rejected with. */
export function endWithError(operation: Operation, error: unknown, wasAborted: boolean): void {
  guard('ending a call', () => {
    const { code, issues } = fieldsOf(error);
    if (wasAborted) operation.end({ outcome: 'cancelled' });
    else if (issues !== undefined || code === 'INVALID_RESULT') endWithUnusableResult(operation, error);
    else operation.end(endingOf(error, operation));
  });
}
