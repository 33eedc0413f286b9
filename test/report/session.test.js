import { expect, test } from 'vitest';
import { sessionDigest } from '../../dist/privacy/hash.js';
import { failure, json, run } from './command.js';
import { call, line } from './spans.js';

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
