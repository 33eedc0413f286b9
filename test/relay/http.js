import { once } from 'node:events';
import { request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { until } from '../support/receiver.js';

export const EVENT_STREAM = { 'content-type': 'text/event-stream' };
export const JSON_TYPE = { 'content-type': 'application/json' };
export const eventOf = (message, id) =>
  `${id ? `id: ${id}\r\n` : ''}event: message\r\ndata: ${JSON.stringify(message)}\r\n\r\n`;

/** A server whose part the test plays: `next(path)` gives a request to that path, with its body and its response. */
export function puppetServer() {
  const waiting = [];
  return {
    handle: async (incoming, response) => {
      const body = incoming.url.endsWith('?unread') ? undefined : await buffer(incoming);
      waiting.push({ url: incoming.url, headers: incoming.headers, rawHeaders: incoming.rawHeaders, body, response });
    },
    waiting,
    async next(path) {
      const take = () => {
        const index = waiting.findIndex(({ url }) => url.startsWith(path));
        return index >= 0 && waiting.splice(index, 1)[0];
      };
      return until(take);
    },
  };
}

/** Sends a request with no help from `fetch`, which would decode, follow redirects and choose `Host`. */
export function send(base, path, body, { headers, method = body ? 'POST' : 'GET' } = {}) {
  const outgoing = request(base, { path, method, headers, agent: false }).on('error', () => {});
  outgoing.end(typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body));
  const chunks = [];
  const response = once(outgoing, 'response').then(([incoming]) =>
    incoming.on('data', (chunk) => chunks.push(chunk)).on('error', () => {}),
  );
  response.catch(() => {});
  const received = () => Buffer.concat(chunks);
  return {
    response,
    received,
    leave: () => outgoing.destroy(),
    async whole() {
      const incoming = await response;
      await until(() => incoming.closed);
      return {
        status: incoming.statusCode,
        headers: incoming.headers,
        body: received(),
        isComplete: incoming.complete,
      };
    },
  };
}
