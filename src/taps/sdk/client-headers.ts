import { hasSubscribers, subscribe, unsubscribe } from 'node:diagnostics_channel';
import { propagation } from '@opentelemetry/api';
import { fieldsOf, type Fields } from '../../methods/fields.js';
import { metaOf } from '../../methods/sender.js';
import { guard } from '../../telemetry/diagnostics.js';
import { patchMethod } from './patch.js';
import type { Transport } from './shapes.js';

const W3C_HEADERS = ['traceparent', 'tracestate', 'baggage'];
/** Where the official SDKs and Vercel's gather a request's headers. */
const HEADER_METHODS = ['_commonHeaders', 'commonHeaders'];
const FETCH_STARTS = 'undici:request:create';

/** The headers of the requests being sent, by their `traceparent`. */
const inFlight = new Map<unknown, ReadonlyMap<string, string>>();

/** An instrumentation of fetch may append a `traceparent` of its own, and two are invalid. Then its headers stay. */
function withdrawDoubles(event: unknown): void {
  const { headers } = fieldsOf(fieldsOf(event).request);
  if (!Array.isArray(headers)) return;
  const placesOf = (name: string): number[] =>
    headers.flatMap((entry, at) => (at % 2 === 0 && String(entry).toLowerCase() === name ? at : []));
  const [first, second] = placesOf('traceparent');
  const ours = second === undefined ? undefined : inFlight.get(headers[first! + 1]);
  for (const name of ours?.keys() ?? []) {
    const places = placesOf(name);
    if (places.length > 1) headers.splice(places[0]!, 2);
  }
}

function yieldToFetchTracers(carried: ReadonlyMap<string, string>, sent: unknown): void {
  // Subscribing anew puts us after every other subscriber.
  unsubscribe(FETCH_STARTS, withdrawDoubles);
  if (!hasSubscribers(FETCH_STARTS)) return;
  subscribe(FETCH_STARTS, withdrawDoubles);
  const traceparent = carried.get('traceparent');
  const forget = (): boolean => inFlight.delete(traceparent);
  inFlight.set(traceparent, carried);
  Promise.resolve(sent).then(forget, forget);
}

function carriedBy(request: Fields): Map<string, string> {
  const meta = metaOf(request);
  const entries = [...W3C_HEADERS, ...propagation.fields()].map((name) => [name.toLowerCase(), meta[name]]);
  return new Map(entries.filter((entry): entry is [string, string] => typeof entry[1] === 'string'));
}

function withHeaders(own: unknown, carried: ReadonlyMap<string, string>): unknown {
  const headers = new Headers(own as Headers);
  carried.forEach((value, name) => headers.set(name, value));
  return own instanceof Headers ? headers : Object.fromEntries(headers);
}

/** Has an HTTP transport repeat a request's trace context from `_meta` in its headers. False if it cannot. */
export function carryContextInHeaders(transport: Transport, carries: (method: unknown) => boolean): boolean {
  const gather = HEADER_METHODS.find((name) => typeof Reflect.get(transport, name) === 'function');
  if (!gather) return false;
  // `send` asks for its headers before its first await, so concurrent calls cannot mix.
  let sending: ReadonlyMap<string, string> | undefined;
  patchMethod(transport, 'send', (send) => {
    return function (...args): unknown {
      const message = fieldsOf(args[0]);
      const carried = (sending = guard('adding a header', () =>
        carries(message.method) ? carriedBy(message) : undefined,
      ));
      try {
        const sent = send.apply(this, args);
        if (carried) guard('adding a header', () => yieldToFetchTracers(carried, sent));
        return sent;
      } finally {
        sending = undefined;
      }
    };
  });
  patchMethod(transport, gather, (gatherHeaders) => {
    return function (...args): unknown {
      const carried = sending;
      const headers = gatherHeaders.apply(this, args);
      if (!carried) return headers;
      return Promise.resolve(headers).then((own) => guard('adding a header', () => withHeaders(own, carried)) ?? own);
    };
  });
  return true;
}
