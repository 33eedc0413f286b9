import { expect, test } from 'vitest';
import { byStart, callOf, lineOf, replyOf, startWrap, summaryOf } from './commands.js';

const INITIALIZE = lineOf({ jsonrpc: '2.0', id: 0, method: 'initialize', params: { clientInfo: { name: 'clerk' } } });
const DISCOVER = lineOf({ jsonrpc: '2.0', id: 0, method: 'server/discover', params: {} });

/** A server that reads all its input, writes `replies` and exits. */
const replying = (replies, code = 0) => ['/bin/sh', '-c', `cat >/dev/null; printf %s "$0"; exit ${code}`, replies];

async function through(server, requests) {
  const wrap = await startWrap(server);
  wrap.child.stdin.end(requests);
  await wrap.ended;
  return { ...wrap, spans: wrap.receiver.spans.toSorted(byStart) };
}

const endOf = ({ name, attributes }) =>
  [
    name,
    ...['mcp_spans.outcome', 'mcp_spans.error_reason', 'process.exit.code'].flatMap((key) => attributes[key] ?? []),
  ].join(' ');

test.concurrent.for([
  ['is missing', ['/no/such/server'], INITIALIZE, ['initialize error not_found 127']],
  ['dies before it is asked', ['/bin/sh', '-c', 'exit 3'], '', ['initialize connection_closed 3']],
  ['dies of its handshake', replying('', 3), INITIALIZE, ['initialize connection_closed 3']],
  ['dies of a newer one', replying('', 3), DISCOVER, ['initialize connection_closed 3']],
  ['does not know a newer one', replying(lineOf({ id: 0, error: { code: -32601 } })), DISCOVER, []],
  ['is never asked', replying(''), '', []],
  [
    'dies in a call',
    replying(lineOf({ id: 0, result: {} }), 2),
    INITIALIZE + lineOf(callOf(1, 'act')),
    ['tools/call connection_closed 2'],
  ],
])('a server that %s', async ([, server, requests, expected], { expect }) => {
  expect((await through(server, requests)).spans.map(endOf)).toEqual(expected);
});

test('wrap reads what real peers accept, and says what it cannot read', async () => {
  const large = (offset) => String(2n ** 53n + BigInt(offset));
  const withId = (message, id) => JSON.stringify(message).replace('"id":0', `"id":${id}`);
  const requests = [
    lineOf(callOf(1, 'as_text')),
    lineOf(callOf(2, 'nan', { mean: 7, note: 'NaN' })).replace('7', 'NaN'),
    `${JSON.stringify(callOf(3, 'indented'), null, 2)}\n`,
    lineOf(callOf(4, 'null_error')),
    `[${withId(callOf(0, 'even'), large(0))},${withId(callOf(0, 'odd'), large(1))}]\n`,
    lineOf(callOf('x'.repeat(5_000), 'long_id')),
    '{"jsonrpc":"2.0","method":"tools/call",}\n',
  ];
  const replies = [
    lineOf({ id: 9, result: {} }),
    lineOf(replyOf('1')),
    lineOf(replyOf(2, 'done', { structuredContent: { mean: 7 } })).replace('7', '-Infinity'),
    'Starting up {\n',
    lineOf(replyOf(3)),
    lineOf({ ...replyOf(4), error: null }),
    `${withId(replyOf(0), large(1))}\n${withId(replyOf(0, 'No', { isError: true }), large(0))}\n`,
    lineOf(replyOf('x'.repeat(5_000))),
  ];
  const { spans, stderr } = await through(replying(replies.join('')), requests.join(''));
  const expected = ['as_text', 'nan', 'indented', 'null_error', 'odd', 'long_id'].map((name) => `${name} ok`);
  expect(new Set(spans.map(summaryOf))).toEqual(new Set([...expected, '(unknown) tool_error']));
  expect(spans).toHaveLength(7);
  expect(stderr()).toMatch(/^mcp-spans: a message from the client is not valid JSON.*\n$/);
});

test('a server that never says its name goes by its program', async () => {
  const { spans } = await through([process.execPath, '/no/such/depot.js', '--key', 'tulip'], INITIALIZE);
  expect(spans.map(({ resource }) => resource['service.name'])).toEqual(['unknown_service:depot.js']);
});
