import { hasSubscribers } from 'node:diagnostics_channel';
import { fieldsOf, type Fields } from '../../methods/fields.js';
import { metaOf } from '../../methods/request.js';
import { guard } from '../../telemetry/diagnostics.js';
import { bindingOf } from './bindings.js';
import { patchMethod } from './patch.js';
import { warnOfMissingField, type Client, type Transport } from './shapes.js';

const CARRIED = ['traceparent', 'tracestate', 'baggage'];

function withContext(headers: unknown, meta: Fields): Headers {
  const copy = new Headers(headers as Headers);
  for (const name of CARRIED) {
    const value = meta[name];
    if (typeof value === 'string') copy.set(name, value);
  }
  return copy;
}

/** Has an HTTP transport repeat a call's trace context from `_meta` in its headers. */
export function carryContextInHeaders(client: Client, transport: Transport): void {
  if (typeof transport._commonHeaders !== 'function') {
    return warnOfMissingField('_commonHeaders', 'clients send trace context in _meta only');
  }
  // `send` asks for its headers before its first await, so concurrent calls cannot mix.
  let sending: Fields | undefined;
  patchMethod(transport, 'send', (send) => {
    return function (...args): unknown {
      const message = fieldsOf(args[0]);
      // An instrumentation of fetch appends a header of its own, and two would make both invalid.
      const isOurs = message.method === 'tools/call' && bindingOf(client) && !hasSubscribers('undici:request:create');
      sending = isOurs ? metaOf(message) : undefined;
      try {
        return send.apply(this, args);
      } finally {
        sending = undefined;
      }
    };
  });
  patchMethod(transport, '_commonHeaders', (commonHeaders) => {
    return function (...args): unknown {
      const meta = sending;
      const headers = commonHeaders.apply(this, args);
      if (!meta) return headers;
      return Promise.resolve(headers).then((own) => guard('adding a header', () => withContext(own, meta)) ?? own);
    };
  });
}
