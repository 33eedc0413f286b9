import { expect, test } from 'vitest';
import { json, reportOf, run } from './command.js';
import { call, line, request, taskEnd } from './spans.js';

const began = (options) => call({ session: 's', ...options, with: { task_id: 't_1', text_bytes: 0 } });
const failed = {
  outcome: 'tool_error',
  with: { error_reason: 'timeout', error_outline: '… timed out', text_bytes: 40 },
};
const callsOf = async (spans, ...flags) => (await json(['calls', '-', ...flags], line(spans))).calls;

test("a call has its task's outcome and duration, in every command and once", async () => {
  const spans = [taskEnd('t_1', { at: 8000, ...failed }), began(), taskEnd('t_1', { at: 9000, kind: 3 })];
  const { tools, input } = await reportOf([...spans, ...spans]);
  expect(tools).toMatchObject([
    { calls: 1, errors: 1, p50_ms: 8010, text_bytes: 40, failures: [{ reason: 'timeout', outline: '… timed out' }] },
  ]);
  expect(input.unfinished_tasks).toBe(0);
  expect(await callsOf(spans, '--outcome', 'tool_error')).toMatchObject([
    { span_id: spans[1].spanId, duration_ms: 8010 },
  ]);
  expect(await callsOf(spans, '--outcome', 'ok')).toEqual([]);
});

test('a result corrects the status before it, which still gives the duration', async () => {
  const spans = [began(), taskEnd('t_1', { at: 3000 }), taskEnd('t_1', { at: 7000, ...failed })];
  expect(await callsOf(spans)).toMatchObject([{ outcome: 'tool_error', duration_ms: 3010 }]);
});

test('tasks of one id are told apart by session, and a task may end in another', async () => {
  const spans = [began(), began({ session: 'b', at: 1 }), taskEnd('t_1', { at: 20, ...failed })];
  expect(await callsOf(spans)).toMatchObject([{ session_id: 'b', outcome: 'ok' }, { outcome: 'tool_error' }]);
  expect(await callsOf([began(), taskEnd('t_1', { session: 'later', ...failed })])).toMatchObject([
    { outcome: 'tool_error' },
  ]);
});

test('the call after a failed task is a retry', async () => {
  const spans = [began(), taskEnd('t_1', { at: 60_000, ...failed }), call({ session: 's', at: 61_000 })];
  expect((await reportOf(spans)).totals.retries).toBe(1);
});

test('a task with no end is said to have none', async () => {
  expect((await run(['report', '-'], line([began()]))).stdout).toContain('1 call began a task whose end is not in');
});

test('resources and prompts have tables of their own, and are no calls', async () => {
  const read = (options) => request('resources/read', { attributes: { 'mcp.resource.uri': 'file:' }, ...options });
  const spans = [
    read({ ms: 30, with: { response_bytes: 800 } }),
    read({ outcome: 'error', with: { error_reason: 'not_found' } }),
    read({ outcome: 'cancelled' }),
    read({ kind: 3 }),
    request('prompts/get', { attributes: { 'gen_ai.prompt.name': 'triage' } }),
    request('initialize'),
  ];
  expect(await reportOf([...spans, spans[0]])).toMatchObject({
    totals: { calls: 0 },
    resources: [
      { name: 'file:', calls: 3, errors: 1, reasons: { not_found: 1 }, p95_ms: 30, mean_estimated_tokens: 200 },
    ],
    prompts: [{ name: 'triage', calls: 1, errors: 0 }],
  });
  expect((await run(['report', '-'], line(spans))).stdout).toMatch(
    /Resources\n.*\n +file: +3 +33.3%[^]*Prompts\n.*\n +triage/,
  );
  expect((await reportOf(spans, '--tool', 'search')).resources).toEqual([]);
});
