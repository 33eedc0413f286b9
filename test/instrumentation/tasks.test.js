import { TasksClientExtension } from '@modelcontextprotocol/client/ext/tasks';
import { InMemoryTaskStore as Store1 } from '@modelcontextprotocol/sdk/experimental/tasks/stores/in-memory.js';
import { InMemoryTaskStore as Store2, TasksExtension } from '@modelcontextprotocol/server/ext/tasks';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { settleOpenCalls } from '../../dist/telemetry/open-calls.js';
import { canariesIn, EMAIL } from '../support/canaries.js';
import { startHost } from '../support/host.js';
import { scriptedServer, tool } from '../support/scripted.js';
import { text } from '../support/servers.js';
import { connect } from '../support/setups.js';

const MISSING = { ...text(`Account ${EMAIL} not found`), isError: true };

/** The server spans that speak of a task, as name, outcome and reason. They must all speak of the same one. */
async function taskSpansOf(host, taskId) {
  const spans = (await host.spans()).filter(({ kind, attributes }) => kind === 2 && attributes['mcp_spans.task_id']);
  const digests = new Set(spans.map(({ attributes }) => attributes['mcp_spans.task_id']));
  expect([...digests]).toEqual([expect.stringMatching(/^t_[\da-f]{16}$/)]);
  expect(spans.map(({ attributes }) => attributes['gen_ai.tool.name'])).toEqual(spans.map(() => 'audit'));
  expect(await host.bytes()).not.toContain(taskId);
  expect(canariesIn(await host.bytes())).toEqual([]);
  return spans.map(({ name, attributes }) => [
    name,
    attributes['mcp_spans.outcome'],
    attributes['mcp_spans.error_reason'],
  ]);
}

const CREATED = ['tools/call audit', 'ok', undefined];

describe('SDK 1', () => {
  async function startAudit(onCreate, annotations) {
    const host = await startHost();
    const taskStore = new Store1();
    onTestFinished(() => taskStore.cleanup());
    const prepare = (server) => {
      server.experimental.tasks.registerToolTask(
        'audit',
        { execution: { taskSupport: 'optional' }, annotations },
        {
          createTask: async (extra) => ({
            task: onCreate?.() ?? (await extra.taskStore.createTask({ pollInterval: 5 })),
          }),
          getTask: ({ taskId }) => taskStore.getTask(taskId),
          getTaskResult: ({ taskId }) => taskStore.getTaskResult(taskId),
        },
      );
      return host.mcp.instrument(server);
    };
    const serverOptions = { taskStore, capabilities: { tasks: { cancel: {}, requests: { tools: { call: {} } } } } };
    const { client } = await connect({ line: 1 }, { prepare, serverOptions });
    const ask = (method, params) => client.request({ method, params }, z.any());
    const { task } = await ask('tools/call', { name: 'audit', task: {} }).catch(() => ({}));
    return { host, taskStore, taskId: task?.taskId, ask: (method) => ask(method, { taskId: task.taskId }) };
  }

  test.each([
    [undefined, true],
    [{ readOnlyHint: false }, false],
  ])('a task of a tool annotated %j that ends with nothing is empty: %s', async (annotations, isEmpty) => {
    const { host, taskStore, taskId, ask } = await startAudit(undefined, annotations);
    await taskStore.storeTaskResult(taskId, 'completed', text('[]'));
    await ask('tasks/result');
    const end = (await host.spans()).find(({ name }) => name === 'tasks/result');
    expect(end.attributes['mcp_spans.is_empty']).toBe(isEmpty);
  });

  test.each([
    ['failed', MISSING, ['tasks/result'], [['tasks/result', 'tool_error', 'not_found']]],
    ['completed', text('7'), ['tasks/result', 'tasks/get'], [['tasks/result', 'ok', undefined]]],
    ['completed', text('7'), ['tasks/get', 'tasks/get', 'tasks/result'], [['tasks/get', 'ok', undefined]]],
    ['failed', MISSING, ['tasks/get', 'tasks/get'], [['tasks/get', 'tool_error', undefined]]],
    [
      'completed',
      MISSING,
      ['tasks/get', 'tasks/result', 'tasks/result'],
      [
        ['tasks/get', 'ok', undefined],
        ['tasks/result', 'tool_error', 'not_found'],
      ],
    ],
  ])('a task that is stored as %s with %j, then %j', async (status, result, methods, expected) => {
    const { host, taskStore, taskId, ask } = await startAudit();
    await ask('tasks/get');
    await taskStore.storeTaskResult(taskId, status, result);
    for (const method of methods) await ask(method);
    expect(await taskSpansOf(host, taskId)).toEqual([CREATED, ...expected]);
    expect(await host.spans()).toHaveLength(1 + expected.length);
    const failures = (await host.metrics())('mcp_spans.failures');
    expect(failures.map(({ value }) => value)).toEqual(result.isError ? [1] : []);
  });

  test('a cancelled task', async () => {
    const { host, taskId, ask } = await startAudit();
    await ask('tasks/cancel');
    await ask('tasks/get');
    expect(await taskSpansOf(host, taskId)).toEqual([CREATED, ['tasks/cancel', 'cancelled', undefined]]);
  });

  test('a throw in createTask is a crash', async () => {
    const { host } = await startAudit(() => undefined.length);
    expect((await host.calls(1))[0].attributes).toMatchObject({
      'mcp_spans.outcome': 'crashed',
      'mcp_spans.error_reason': 'bug',
      'exception.type': 'TypeError',
    });
  });
});

test("the end of a task that another replica began gets a span, and says nothing that a withheld tool's would not", async () => {
  const host = await startHost({ options: { redact: { tools: { audit: 'result' } } } });
  const store = new Store2();
  const asking = new TasksClientExtension();
  const { taskId } = await store.create({ ttlMs: 60_000 });
  await store.handle(taskId).complete(MISSING);
  await connect(
    { over: 'stateless', modern: true },
    {
      prepare: (server) => host.mcp.instrument(server),
      serverOptions: { extensions: [new TasksExtension(store)] },
      clientOptions: { extensions: [asking] },
    },
  );
  await asking.get(taskId);
  const [{ attributes }] = await host.spans();
  expect(attributes).toMatchObject({ 'mcp_spans.task_id': expect.any(String), 'mcp_spans.outcome': 'tool_error' });
  expect(Object.keys(attributes).filter((key) => /reason|outline|tool\./.test(key))).toEqual([]);
});

test.each([
  ['complete', text('7'), 'ok', undefined],
  ['complete', MISSING, 'tool_error', 'not_found'],
  ['fail', { code: -32603, message: `Request for ${EMAIL} timed out` }, 'crashed', 'timeout'],
])('SDK 2, with a server for each request: %s with %j', async (finish, end, outcome, reason) => {
  const host = await startHost();
  host.mcp.enable();
  const store = new Store2();
  const [serving, asking] = [new TasksExtension(store), new TasksClientExtension()];
  const prepare = (server) => void server.registerTool('audit', {}, (handler) => serving.create(handler));
  const options = { prepare, serverOptions: { extensions: [serving] }, clientOptions: { extensions: [asking] } };
  await connect({ over: 'stateless', modern: true }, options);
  const { taskId } = (await asking.callTool({ name: 'audit' })).task;
  await asking.get(taskId);
  await store.handle(taskId)[finish](end);
  await asking.get(taskId);
  await asking.get(taskId);
  expect(await taskSpansOf(host, taskId)).toEqual([CREATED, ['tasks/get', outcome, reason]]);
  const atClient = (await host.spans()).filter(({ kind }) => kind === 3);
  expect(atClient.map(({ attributes }) => attributes['mcp_spans.outcome'])).toEqual(['ok', outcome]);
});

describe('on the wire', () => {
  const taskId = 'job-1';
  const notice = (params) => (server) =>
    server.fromServer({ method: 'notifications/tasks', params: { taskId, ...params } });
  const status = (value) => (server) =>
    server.fromServer({ method: 'notifications/tasks/status', params: { taskId, status: value } });
  const asked = (method, result) => (server) => server.ask(method, { taskId }, { result });
  const done = { status: 'completed', result: text('7') };

  test.each([
    [
      'a notification ends a task, once',
      [notice({ status: 'working' }), notice({ status: 'completed', result: MISSING }), asked('tasks/get', done)],
      [['notifications/tasks', 'tool_error', 'not_found']],
    ],
    [
      'so does a status that nobody asks after',
      [status('failed')],
      [['notifications/tasks/status', 'tool_error', undefined]],
    ],
    [
      'a result goes before it',
      [status('failed'), asked('tasks/result', MISSING)],
      [['tasks/result', 'tool_error', 'not_found']],
    ],
    [
      'a task may complete after its cancellation was acknowledged',
      [asked('tasks/cancel', {}), asked('tasks/get', done), notice(done)],
      [
        ['tasks/cancel', 'cancelled', undefined],
        ['tasks/get', 'ok', undefined],
      ],
    ],
  ])('%s', async (_, steps, expected) => {
    const host = await startHost();
    const server = await scriptedServer(host, [tool('audit')]);
    await server.call('audit', {}, { result: { resultType: 'task', taskId, status: 'working' } });
    for (const step of steps) await step(server);
    settleOpenCalls('abandoned');
    expect(await taskSpansOf(host, taskId)).toEqual([CREATED, ...expected]);
  });
});
