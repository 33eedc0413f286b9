import { describe, expect, test } from 'vitest';
import { conversationDigest, sessionDigest } from '../../dist/privacy/hash.js';
import { failure, json, run } from './command.js';
import { call, calls, line } from './spans.js';

const read = (at, path, options) =>
  call({
    tool: 'read',
    session: 's_1',
    at,
    args: path,
    attributes: { 'gen_ai.tool.call.arguments': `{"id":"${path}"}` },
    ...options,
  });
const steps = [
  read(0, 'a', { outcome: 'crashed', with: { error_reason: 'not_found', error_outline: 'no such file …' } }),
  read(1000, 'b'),
  read(91_010, 'c', { with: { is_empty: true } }),
];
const content = line([steps[2], call(), steps[0], steps[1], steps[1]]);

test('a session is a timeline, oldest first', async () => {
  expect((await run(['session', '-', 's_1'], content)).stdout.split('\n')).toEqual([
    'Session s_1: 3 calls, 1 failed, 1 retry, 2026-03-01 09:00:00 to 2026-03-01 09:01:31 UTC',
    '',
    'Time          Span id           Tool  Duration  Outcome',
    `09:00:00.000  ${steps[0].spanId}  read     10 ms  crashed`,
    '                                  {"id":"a"}',
    '                                  failed: "no such file …" (not_found)',
    `09:00:01.000  ${steps[1].spanId}  read     10 ms  ok, retry after an error`,
    '                                  {"id":"b"}',
    '                                (pause of 1.5 min)',
    `09:01:31.010  ${steps[2].spanId}  read     10 ms  empty`,
    '                                  {"id":"c"}',
    '',
  ]);
});

test('its JSON has each call as show gives it', async () => {
  const shown = await Promise.all(steps.map(({ spanId }) => json(['show', '-', spanId], content)));
  const { calls } = await json(['session', '-', 's_1'], content);
  expect(calls).toEqual(shown.map((one) => ({ ...one, other_matches: undefined, input: undefined })));
});

test('the id that the client was given finds its digest', async () => {
  const spans = line([call({ session: sessionDigest('7c9e6679') }), call()]);
  expect((await json(['session', '-', '7c9e6679'], spans)).calls).toHaveLength(1);
  expect((await json(['calls', '-', '--session', '7c9e6679'], spans)).calls).toHaveLength(1);
});

test('a filter leaves a retry a retry', async () => {
  expect((await run(['session', '-', 's_1', '--outcome', 'ok'], content)).stdout).toContain(
    '2 calls, 0 failed, 1 retry',
  );
});

test('a trace id serves where there is no session', async () => {
  const traced = [0, 1000].map((at) => call({ session: null, trace: 'agent', at }));
  const { calls } = await json(['session', '-', traced[0].traceId.toUpperCase()], content + line(traced));
  expect(calls.map(({ span_id }) => span_id)).toEqual(traced.map(({ spanId }) => spanId));
  expect(await failure(['session', '-', 's_2'], content)).toContain('No call found with the session or trace id s_2');
});

describe('sessions', () => {
  const conversation = conversationDigest('thread 7');
  const on = (server, session, at, options) =>
    call({ session, at, with: { 'server.name': server, 'client.name': 'ide' }, ...options });
  const talking = { attributes: { 'gen_ai.conversation.id': conversation } };
  const spans = line([
    on('mail', 's_a', 0, talking),
    on('shop', 's_b', 1000, { outcome: 'crashed' }),
    on('shop', 's_b', 2000),
    on('docs', null, 3000, { ...talking, outcome: 'crashed' }),
    on('shop', null, 4000),
  ]);
  const idsOf = ({ sessions }) => sessions.map(({ session_id }) => session_id);

  test('are listed newest first, and a conversation is one', async () => {
    const rest = { client: 'ide', calls: 2, failed: 1 };
    expect((await json(['sessions', '-'], spans)).sessions).toEqual([
      {
        session_id: 's_b',
        servers: ['shop'],
        started_at: '2026-03-01T09:00:01.000Z',
        ended_on_failure: false,
        ...rest,
      },
      {
        session_id: conversation,
        servers: ['docs', 'mail'],
        started_at: '2026-03-01T09:00:00.000Z',
        ended_on_failure: true,
        ...rest,
      },
    ]);
    expect(idsOf(await json(['sessions', '-', '--ended-on-failure'], spans))).toEqual([conversation]);
  });

  test('come in pages', async () => {
    const first = await json(['sessions', '-', '--limit', '1'], spans);
    const second = await json(['sessions', '-', '--cursor', first.next_cursor], spans);
    expect([idsOf(first), idsOf(second), second.next_cursor]).toEqual([['s_b'], [conversation], null]);
  });

  test('keep their true figures under a filter', async () => {
    const { sessions } = await json(['sessions', '-', '--outcome', 'failed', '--server', 'shop'], spans);
    expect(sessions).toMatchObject([{ session_id: 's_b', calls: 2, ended_on_failure: false }]);
  });

  test.each([conversation, 'thread 7'])('the conversation %s spans servers', async (id) => {
    expect((await json(['session', '-', id], spans)).calls).toMatchObject([
      { server: 'mail', conversation_id: conversation },
      { server: 'docs' },
    ]);
    expect((await run(['session', '-', id], spans)).stdout).toMatch(/Server .*\n.* mail .*\n.* docs /);
  });

  test('and their servers are in the list of calls', async () => {
    expect((await run(['calls', '-'], spans)).stdout).toMatch(/ shop +search +crashed .* s_b/);
  });
});

test('a long session comes in pages, or around one call', async () => {
  const long = calls(9, { session: 's' });
  const placesIn = (page) => page.calls.map(({ span_id }) => long.findIndex(({ spanId }) => spanId === span_id));
  const middle = await json(['session', '-', 's', '--limit', '3', '--around', long[4].spanId], line(long));
  const rest = await json(['session', '-', 's', '--cursor', middle.next_cursor], line(long));
  expect([placesIn(middle), placesIn(rest), rest.next_cursor]).toEqual([[3, 4, 5], [6, 7, 8], null]);
  expect(middle.session).toMatchObject({ calls: 9, earlier: 3 });
});
