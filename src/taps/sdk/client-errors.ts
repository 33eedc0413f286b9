import { classNameOf } from '../../methods/answers/answer.js';
import { fieldsOf } from '../../methods/fields.js';
import type { Redaction } from '../../privacy/redaction.js';
import { ownText } from '../../privacy/safe.js';
import type { ClientCall } from '../../telemetry/client-call.js';

// SDK 1.x makes these two codes locally; they never came over the wire.
const TIMEOUT: ReadonlySet<unknown> = new Set([-32001, 'REQUEST_TIMEOUT']);
const CLOSED: ReadonlySet<unknown> = new Set([-32000, 'CONNECTION_CLOSED', 'NOT_CONNECTED']);
const LOCAL_MESSAGE = /timed out|timeout exceeded|connection closed/i;

function httpStatusOf(error: unknown): number | undefined {
  const { status, code, name } = fieldsOf(error);
  if (name === 'UnauthorizedError' || (error as object | undefined)?.constructor?.name === 'UnauthorizedError') {
    return 401;
  }
  // A JSON-RPC error may have a code in this range too.
  const candidate = status ?? (name === 'McpError' || name === 'ProtocolError' ? undefined : code);
  return typeof candidate === 'number' && candidate >= 400 && candidate < 600 ? candidate : undefined;
}

/** Ends a client's call by the error that its request was rejected with. */
export function failClientCall(call: ClientCall, error: unknown, wasAborted: boolean, rules: Redaction): void {
  const { code, message, data, issues } = fieldsOf(error);
  const isLocal = typeof code === 'string' || LOCAL_MESSAGE.test(String(message).slice(0, 200));
  const httpStatusCode = httpStatusOf(error);
  if (wasAborted) call.settle('cancelled');
  else if (isLocal && TIMEOUT.has(code)) call.settle('cancelled', { errorType: ownText('timeout') });
  else if (isLocal && CLOSED.has(code)) call.settle('connection_closed');
  else if (httpStatusCode) call.settle('refused', { httpStatusCode, errorType: ownText(String(httpStatusCode)) });
  else if (typeof code === 'number') call.answer({ error: { code, message, data } });
  else {
    const errorType = classNameOf(error, rules) ?? ownText('_OTHER');
    const wasMalformed = issues !== undefined || code === 'INVALID_RESULT';
    call.settle('connection_closed', wasMalformed ? { errorType, outcome: 'crashed' } : { errorType });
  }
}
