import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { FILES, makeHome } from '../../clients/home.js';
import { until } from '../../support/receiver.js';

const MEMORY_SERVER = resolve('node_modules/@modelcontextprotocol/server-memory/dist/index.js');
/** Their telemetry and update checks are off. Where the system allows it, they have no network either. */
const OFFLINE = spawnSync('unshare', ['-rn', 'true']).status === 0 ? ['unshare', '-rn'] : [];

function startClient(context, home, name, args, env) {
  const [command, ...rest] = [...OFFLINE, resolve(import.meta.dirname, 'node_modules/.bin', name), ...args];
  const child = spawn(command, rest, { cwd: home.folder, env: { ...home.env, ...env } });
  context.onTestFinished(() => void child.kill());
  return child;
}

test.concurrent('Gemini CLI connects through the entry that setup wrote', async (context) => {
  const home = makeHome(context, {
    [FILES['gemini-cli']]: {
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      mcpServers: { memory: { command: '$RUNTIME', args: [MEMORY_SERVER] } },
    },
  });
  await home.run(['setup', '--yes']);
  const env = { GEMINI_CLI_TRUST_WORKSPACE: 'true', RUNTIME: process.execPath };
  const { stdout, stderr } = startClient(context, home, 'gemini', ['mcp', 'list'], env);
  // It exits with 0 for a broken server too.
  expect((await Promise.all([text(stdout), text(stderr)])).join('')).toMatch(/memory: .* wrap .* - Connected/);
});

test.concurrent("Codex's app-server makes a call that report, doctor and the log's own tools find", async (context) => {
  const original = `check_for_update_on_startup = false
analytics.enabled = false

[mcp_servers.memory] # the published server
command = '${process.execPath}'
args = ['${MEMORY_SERVER}']

[mcp_servers.log]
command = '${process.execPath}'
args = ['${resolve('dist/cli/main.js')}', 'mcp']
`;
  const home = makeHome(context, { [FILES.codex]: original });
  await home.run(['setup', '--yes']);
  const codex = startClient(context, home, 'codex', ['app-server']);
  codex.stderr.resume();
  const messages = [];
  createInterface({ input: codex.stdout }).on('line', (line) => messages.push(JSON.parse(line)));
  const send = (message) => codex.stdin.write(`${JSON.stringify(message)}\n`);
  let requests = 0;
  const ask = async (method, params) => {
    const asked = ++requests;
    send({ id: asked, method, params });
    const { result, error } = await until(() => messages.find(({ id }) => id === asked));
    expect(error).toBeUndefined();
    return result;
  };
  await ask('initialize', { clientInfo: { name: 'field-test', version: '1' } });
  send({ method: 'initialized' });
  const { thread } = await ask('thread/start', { cwd: home.folder });
  await ask('mcpServer/tool/call', { threadId: thread.id, server: 'memory', tool: 'read_graph', arguments: {} });
  const { data: servers } = await ask('mcpServerStatus/list', {});
  expect(Object.keys(servers.find(({ name }) => name === 'log').tools)).toHaveLength(6);
  const listCalls = () =>
    ask('mcpServer/tool/call', { threadId: thread.id, server: 'log', tool: 'list_calls', arguments: {} });
  await until(async () => (await listCalls()).content[0].text.includes('read_graph on memory'));
  codex.stdin.end();
  await once(codex, 'exit');

  const json = async (...args) => JSON.parse((await home.run([...args, '--json'])).stdout || '{}');
  const tools = await until(async () => (await json('report', '--service', 'memory')).tools?.at(0));
  expect(tools).toMatchObject({ tool: 'read_graph', calls: 1, errors: 0 });
  const { ok, files } = await json('doctor');
  expect([ok, files[0].entries[0].last_call]).toMatchObject([true, { tool: 'read_graph', outcome: 'ok' }]);
  await home.run(['setup', '--undo', '--yes']);
  expect(home.read(FILES.codex)).toBe(original);
});
