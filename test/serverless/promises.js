import { connect } from 'node:net';
import { expect, test } from 'vitest';
import { canariesIn, EMAIL } from '../support/canaries.js';
import { until } from '../support/receiver.js';
import { LEGACY, MODERN, request, send, toolCall } from './requests.js';

export const WAYS = [
  { path: 'sdk1', protocol: LEGACY },
  { path: 'sdk2', protocol: LEGACY },
  { path: 'sdk2', protocol: MODERN },
];

export const outcomesOf = (spans) => spans.map(({ attributes }) => attributes['mcp_spans.outcome']);
const RIGHT = { authorization: 'Bearer right' };
const WRONG = { authorization: 'Bearer wrong' };
const HELLO = { protocolVersion: LEGACY, capabilities: {}, clientInfo: { name: 'test-agent', version: '1.0.0' } };

/** Sends a request's head and the given part of its body, on a socket that the test then controls. */
export function sendByHand(url, { headers, body }, part = body) {
  const { port, pathname, host } = new URL(url);
  const lines = Object.entries({ ...headers, host, 'content-length': body.length }).map((header) => header.join(': '));
  const socket = connect(port, '127.0.0.1').on('error', () => {});
  socket.write([`POST ${pathname} HTTP/1.1`, ...lines, '', part].join('\r\n'));
  return socket;
}

/**
 * What every serverless host must get. `start` gives one that serves shop.js for the length of a test: its `url`, its
 * `receiver`, the `lines()` of its log, and `settled(condition)`, which waits as long as the host may still send.
 */
export function testPromises(start) {
  test.each(WAYS)('50 calls at once arrive with their own spans: $path, $protocol', async ({ path, protocol }) => {
    const { url, receiver, lines, settled } = await start();
    const ids = Array.from({ length: 50 }, (_, at) => `ord_${at}`);
    const call = (order_id, at) => toolCall(protocol, 'get_order', { order_id, email: EMAIL, ms: 20 + (at % 7) * 15 });
    await Promise.all(ids.map((id, at) => send(url + path, call(id, at))));
    await settled(() => receiver.spans.length >= 100);

    const calls = receiver.calls();
    expect(outcomesOf(calls)).toEqual(Array(50).fill('ok'));
    expect(new Set(calls.map(({ attributes }) => attributes['mcp_spans.args_hash'])).size).toBe(50);
    const children = receiver.spans.filter(({ name }) => name === 'load order');
    const placesOf = (spans, id) =>
      spans.map((span) => `${span.traceId} ${span[id]}`).toSorted((a, b) => a.localeCompare(b));
    expect(placesOf(children, 'parentSpanId')).toEqual(placesOf(calls, 'spanId'));
    expect(children[0].attributes).toEqual({ 'order.lines': 2, 'customer.contact': expect.stringMatching(/^\[\w+]$/) });
    expect(Number(calls[0].startTimeUnixNano) / 1e6).toBeCloseTo(Date.now(), -6);
    expect(canariesIn(receiver.bytes())).toEqual([]);
    expect(lines()).toEqual([]);
  });

  test.each(WAYS)('a client that hangs up leaves a span: $path, $protocol', async ({ path, protocol }) => {
    const { url, receiver, lines, settled } = await start();
    const socket = sendByHand(url + path, toolCall(protocol, 'wait', { ms: 20_000 }));
    await until(() => lines().includes('waiting'));
    socket.resetAndDestroy();
    await settled(() => receiver.calls().length > 0);
    expect(outcomesOf(receiver.calls())).toEqual([protocol === MODERN ? 'cancelled' : 'connection_closed']);
  });

  test('calls that wait for one list of tools all arrive', async () => {
    const { url, receiver, lines, settled } = await start();
    await Promise.all([1, 2, 3, 4].map(() => send(`${url}gateway`, toolCall(MODERN, 'headers'))));
    await settled(() => receiver.calls().length >= 4);
    expect(receiver.calls().map(({ name }) => name)).toEqual(Array(4).fill('tools/call headers'));
    expect(lines()).toEqual([]);
  });

  test('refused calls and failed handshakes arrive', async () => {
    const { url, receiver, lines, settled } = await start();
    const cases = [
      // The transport refuses these two, which needs no recordRefusals().
      ['sdk2', toolCall(LEGACY, 'crash', {}, { accept: 'text/html' }), 'tools/call crash', 406],
      ['sdk1', request(LEGACY, 'initialize', HELLO, { accept: 'text/html' }), 'initialize', 406],
      ['guarded', toolCall(MODERN, 'crash', {}, WRONG), 'tools/call crash', 401],
      ['guarded', request(LEGACY, 'initialize', HELLO, WRONG), 'initialize', 401],
      ['guarded', toolCall(MODERN, 'crash', {}, { ...RIGHT, 'mcp-name': 'wait' }), 'tools/call crash', 400],
      // This one is held for a while, in case its client falls back on an older protocol.
      ['guarded', request('2099-01-01', 'server/discover', {}, RIGHT), 'server/discover', 400],
    ];
    for (const [path, init, name, status] of cases) {
      expect((await send(url + path, init)).status).toBe(status);
      await settled(() => receiver.spans.length > 0);
      const attributes = { 'mcp_spans.outcome': 'refused', 'http.response.status_code': status };
      expect(receiver.spans.splice(0)).toMatchObject([{ name, attributes }]);
    }
    expect(lines()).toEqual([]);
  });

  test('a receiver that is down holds up no call, and the loss gets a line', async () => {
    const { url, receiver, lines } = await start();
    await receiver.close();
    const { body } = await send(`${url}sdk2`, toolCall(MODERN, 'get_order', { order_id: 'ord_1' }));
    expect(body).toContain('ord_1');
    await until(() => lines().length > 0);
    expect(lines()).toEqual([expect.stringContaining(`mcp-spans: dropped 2 spans on the way to ${receiver.url} (`)]);
  });
}
