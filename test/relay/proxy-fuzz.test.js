// Raw bytes on both sides of the proxy. FUZZ_SEED and FUZZ_RUNS make a longer search.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { callOf, replyOf, startProxy } from './commands.js';

const SEEDED = { seed: Number(process.env.FUZZ_SEED ?? 20), numRuns: Number(process.env.FUZZ_RUNS ?? 50) };
const [CALL, REPLY] = [callOf(1, 'echo'), replyOf(1)].map((message) => JSON.stringify(message));

const textOf = (from, to) =>
  fc.uint8Array({ min: from, max: to, maxLength: 12 }).map((bytes) => Buffer.from(bytes).toString('latin1'));
const fieldValue = fc
  .array(fc.oneof(textOf(0x21, 0x7e), textOf(0x80, 0xff), fc.constant(Buffer.from('报告 é').toString('latin1'))), {
    maxLength: 3,
  })
  .map((parts) => parts.join(''));
const END_TO_END = [
  'Content-Disposition',
  'content-disposition',
  'Cookie',
  'Set-Cookie',
  'Authorization',
  'Location',
  'WWW-Authenticate',
  'Mcp-Session-Id',
  'Mcp-Name',
  'Last-Event-ID',
  'Content-Type',
  'Origin',
  'Via',
  'X-Any',
  '__proto__',
  'constructor',
  '7',
];
const fields = fc.array(fc.tuple(fc.constantFrom(...END_TO_END), fieldValue), { maxLength: 6 });
const headOf = (first, pairs) => [first, ...pairs.map(([name, value]) => `${name}: ${value}`), '', ''].join('\r\n');
const pairsIn = (message) =>
  message
    .split('\r\n\r\n')[0]
    .split('\r\n')
    .slice(1)
    .map((line) => /^([^:]*): (.*)$/s.exec(line).slice(1));
const endToEnd = (pairs) => pairs.filter(([name]) => END_TO_END.includes(name));

const ODD_FIELDS = [
  ['Connection', 'upgrade'],
  ['Upgrade', 'h2c'],
  ['Connection', 'content-length, host,,'],
  ['Expect', '100-continue'],
  ['Expect', 'other'],
  ['Trailer', 'X-Any'],
  ['Transfer-Encoding', 'chunked'],
  ['Transfer-Encoding', 'gzip'],
  ['Content-Length', '0'],
  ['Content-Length', '9'.repeat(19)],
  ['Content-Encoding', 'gzip'],
  ['Content-Encoding', 'br'],
  ['Content-Type', 'text/event-stream'],
  ['Host', ''],
  ['Host', 'localhost:99999'],
  ['Location', 'http://['],
  ['Location', '//'],
  ['WWW-Authenticate', 'Bearer resource_metadata="http://%"'],
  ['Keep-Alive', 'timeout=-1'],
  ['traceparent', '00'],
];
const oddFields = fc.tuple(fields, fc.subarray(ODD_FIELDS, { maxLength: 3 })).map((lists) => lists.flat());
const oddBody = fc.oneof(
  fc.constantFrom(
    CALL,
    REPLY,
    '',
    '[',
    `{"id":${'['.repeat(2040)}${']'.repeat(2040)}}`,
    'event: endpoint\ndata: http://[\n\n',
    '0\r\nX-Any: 1\r\n\r\n',
  ),
  textOf(0, 0xff),
);
/** A message, perhaps with some of its bytes overwritten. */
const oddMessage = (firstLine, always) =>
  fc
    .tuple(firstLine, oddFields, oddBody, fc.boolean(), fc.option(fc.tuple(fc.nat(), textOf(0, 0xff)), { freq: 2 }))
    .map(([first, pairs, body, hasLength, damage]) => {
      const text = headOf(first, [...always, ...(hasLength ? [['Content-Length', body.length]] : []), ...pairs]) + body;
      const at = damage && damage[0] % text.length;
      return damage ? text.slice(0, at) + damage[1] + text.slice(at + damage[1].length) : text;
    });
const lineFrom = (...parts) => fc.tuple(...parts).map((words) => words.join(' '));
const oddRequest = oddMessage(
  lineFrom(
    fc.constantFrom('POST', 'POST', 'GET', 'GET', 'HEAD', 'DELETE', 'OPTIONS', 'CONNECT'),
    fc.oneof(
      fc.constantFrom('/mcp', '//', '*', '/?%#'),
      fieldValue.map((path) => `/${path}`),
    ),
    fc.constantFrom('HTTP/1.1', 'HTTP/1.1', 'HTTP/1.0'),
  ),
  [['Host', 'localhost']],
);
const oddReply = oddMessage(
  lineFrom(
    fc.constantFrom('HTTP/1.1', 'HTTP/1.0'),
    fc.constantFrom('200', '200', '099', '100', '101', '103', '204', '304', '307', '401', '999'),
    fc.oneof(fieldValue, textOf(0, 0x20)),
  ),
  [],
);

describe.concurrent.each([[[]], [['--propagate']]])('proxy %j', (flags) => {
  let [server, proxy, onRequest] = [];
  beforeAll(async () => {
    server = createServer((socket) =>
      socket.on('error', () => {}).once('data', (chunk) => onRequest(socket, chunk.toString('latin1'))),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    proxy = await startProxy(`http://127.0.0.1:${server.address().port}/?own=1`, ['--drain', '0', ...flags]);
  });
  afterAll(async () => {
    expect(await proxy.stop()).toBe('SIGTERM');
    server.close();
  });

  /** Gives the bytes that each end got. The client waits for no more than `patienceMs` of silence. */
  async function relay(request, reply, patienceMs = 0) {
    const seen = { byServer: '', byClient: '' };
    onRequest = (socket, head) => {
      seen.byServer = head;
      // The head on its own first, as from a stream that is slow to start.
      const [first, ...rest] = reply.split(/(?<=\r\n\r\n)/);
      socket.write(first, 'latin1', () => setTimeout(() => socket.end(rest.join(''), 'latin1'), 1));
    };
    const client = connect(new URL(proxy.url).port, '127.0.0.1').on('error', () => {});
    client.setTimeout(patienceMs, () => client.destroy()).write(request, 'latin1');
    client.on('data', (chunk) => (seen.byClient += chunk.toString('latin1')));
    await new Promise((resolve) => client.on('close', resolve));
    return seen;
  }
  const requestWith = (pairs) =>
    headOf('POST /mcp HTTP/1.1', [
      ['Host', 'localhost'],
      ['Content-Length', CALL.length],
      ...pairs,
      ['Connection', 'close, X-Hop'],
      ['X-Hop', '1'],
    ]) + CALL;
  const replyWith = (pairs) =>
    headOf('HTTP/1.1 200 Très bien', [
      ['Content-Length', REPLY.length],
      ...pairs,
      ['Connection', 'x-hop,close'],
      ['X-Hop', '1'],
    ]) + REPLY;

  test.sequential('passes the bytes of headers unchanged, but for those that Connection names', async () => {
    const check = async (ofRequest, ofReply) => {
      const { byServer, byClient } = await relay(requestWith(ofRequest), replyWith(ofReply));
      expect(endToEnd(pairsIn(byServer))).toEqual([...ofRequest, ['Via', '1.1 mcp-spans']]);
      expect(endToEnd(pairsIn(byClient))).toEqual(ofReply);
      expect(byClient.startsWith('HTTP/1.1 200 Très bien\r\n') && byClient.endsWith(REPLY)).toBe(true);
      expect(byServer + byClient).not.toMatch(/x-hop/i);
    };
    await fc.assert(fc.asyncProperty(fields, fields, check), SEEDED);
  });

  test.sequential(
    'keeps the length of a body, whatever Connection names and however many headers come first',
    async () => {
      const pairs = [
        ['Host', 'localhost'],
        ['Connection', 'close, content-length'],
        ...Array.from({ length: 2500 }, () => ['a', '1']),
        ['Content-Length', '2'],
      ];
      const { byServer } = await relay(`${headOf('DELETE /mcp HTTP/1.1', pairs)}{}`, replyWith([]));
      expect(pairsIn(byServer)).toContainEqual(['Content-Length', '2']);
    },
  );

  test.sequential('answers its client, whatever the server replies', async () => {
    const check = async (reply) => {
      expect((await relay(requestWith([]), reply)).byClient).toMatch(/^HTTP\/1\.1 \d{3} /);
    };
    await fc.assert(fc.asyncProperty(oddReply, check), SEEDED);
  });

  test.sequential('lives through any request with any reply', async () => {
    const check = async (request, reply) => {
      await relay(request, reply, 5);
      expect(proxy.child.exitCode, proxy.stderr()).toBe(null);
    };
    await fc.assert(fc.asyncProperty(oddRequest, oddReply, check), SEEDED);
    expect((await relay(requestWith([]), replyWith([]))).byClient).toContain(REPLY);
    expect(proxy.stderr()).not.toMatch(/failed|stopped/);
  });
});
