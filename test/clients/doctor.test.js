import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { hider } from '../../dist/cli/doctor/hide.js';
import { endsInFailure, latestOf } from '../../dist/cli/doctor/history.js';
import { CLIENTS } from '../../dist/clients/table.js';
import { startReceiver } from '../support/receiver.js';
import { callThrough, FILES, MAIN, makeHome, SERVER } from './home.js';

const NODE = process.execPath;
const WORKS = { command: NODE, args: [SERVER] };

async function diagnosis(home, ...args) {
  const { stdout, code } = await home.run(['doctor', '--json', ...args]);
  const json = JSON.parse(stdout);
  expect(stdout).not.toContain('planted');
  expect(code).toBe(json.ok ? 0 : 1);
  const named = json.files.map(({ clients, entries }) => [
    clients[0],
    Object.fromEntries(entries.map((entry) => [entry.key, entry])),
  ]);
  return { ...json, ...Object.fromEntries(named) };
}

test.concurrent("it gives each entry's state and last call, and a call counts for its own client", async (context) => {
  const others = { remote: { url: 'https://a.example/planted' }, off: { command: 'gone', disabled: true } };
  const home = makeHome(context, {
    [FILES.cursor]: { mcpServers: { shop: WORKS, later: WORKS, ...others } },
    [FILES.zed]: { context_servers: { shop: WORKS } },
  });
  await home.run(['setup', '-y', '--server', 'shop']);
  await callThrough(home, 'shop');
  const [found, { stdout }] = await Promise.all([diagnosis(home), home.run(['doctor'])]);
  expect(found).toMatchObject({
    ok: true,
    cursor: {
      shop: { traced: true, state: 'wrapped', last_call: { tool: 'started', outcome: 'ok' }, start: null },
      later: { traced: false, state: 'plain' },
      remote: { state: 'remote' },
      off: { state: 'disabled' },
    },
    zed: { shop: { traced: true, last_call: null } },
    destinations: [{ kind: 'folder', name: '~/.mcp-spans', ok: true }],
  });
  expect(stdout).toMatch(/ok +shop +wrapped; last call \d+ \w+ ago \(started: empty\)\n +- +later +not wrapped/);
  expect(stdout).toMatch(/no call yet[^]*Restart the client/);
});

test.concurrent('a failed connection is broken until the server is seen to start', async (context) => {
  const home = makeHome(context, { 'shop.mjs': 'process.exit(3)' });
  home.write(FILES.cursor, { mcpServers: { shop: { command: NODE, args: [home.path('shop.mjs')] } } });
  await home.run(['setup', '-y']);
  await expect(callThrough(home, 'shop')).rejects.toThrow('closed');
  home.write('shop.mjs', `import ${JSON.stringify(SERVER)}`);
  const [plain, started] = await Promise.all([home.run(['doctor']), diagnosis(home, '--start')]);
  expect([plain.code, plain.stdout]).toEqual([
    1,
    expect.stringMatching(/connection from .* failed .* ago: the server exited with 3/),
  ]);
  expect(started).toMatchObject({ ok: true, cursor: { shop: { last_failed_connection: { exit_code: 3 } } } });
  expect((await home.run(['doctor', '--start'])).stdout).toMatch(/ok +shop[^]*Restart its client/);
  expect((await home.run(['doctor'])).code).toBe(1);
});

test.concurrent('a call that failed without isError is not said to be ok', async (context) => {
  const home = makeHome(context, { [FILES.cursor]: { mcpServers: { shop: { ...WORKS, env: { FAILS: '1' } } } } });
  await home.run(['setup', '-y']);
  await callThrough(home, 'shop');
  expect((await home.run(['doctor'])).stdout).toContain(': failed without isError)');
});

test.concurrent('a server that traces itself is left, and is broken if it was wrapped before', async (context) => {
  const env = { NODE_OPTIONS: `--import ${resolve('dist/register.js')}`, MCP_SPANS_DIR: '~/.mcp-spans' };
  const folderOnly = { ...WORKS, env: { MCP_SPANS_DIR: '~/.mcp-spans', OTEL_SERVICE_NAME: 'own' } };
  const home = makeHome(context, { [FILES.cursor]: { mcpServers: { shop: WORKS, git: WORKS, own: folderOnly } } });
  expect((await home.run(['setup', '-y'])).stdout).toMatch(/leave +own +traced from inside.*MCP_SPANS_DIR/);
  const { mcpServers } = home.parsed(FILES.cursor);
  mcpServers.shop.env = env;
  mcpServers.git.env = folderOnly.env;
  home.write(FILES.cursor, { mcpServers });
  expect((await diagnosis(home)).cursor).toMatchObject({
    shop: { ok: false, state: 'wrapped', problems: [expect.stringMatching(/counts twice/)] },
    git: { ok: true, notes: [expect.stringMatching(/may get two spans/)] },
    own: { ok: true, traced: true, state: 'instrumented' },
  });
  expect((await home.run(['doctor'])).stdout).toContain('run mcp-spans setup --undo --server shop\n');
  await home.run(['setup', '-y', '--undo', '--server', 'shop']);
  expect((await home.run(['setup', '-y'])).stdout).toMatch(/leave +shop +traced from inside[^]*Nothing to change/);
  expect(home.parsed(FILES.cursor).mcpServers.shop).toEqual({ ...WORKS, env });
});

test.concurrent('it suggests setup only for what setup would change', async (context) => {
  const line = { command: 'npx -y shop' };
  const moved = (...flags) => ({ command: '/gone/node', args: [MAIN, 'wrap', ...flags, '--', NODE] });
  const home = makeHome(context, {
    [FILES.cursor]: { mcpServers: { line, odd: moved('--dri') } },
    'a.json': { mcpServers: { line, shop: WORKS, old: moved('--dir', '~/spans') } },
  });
  const [own, named] = await Promise.all([home.run(['doctor']), home.run(['doctor', '--file', 'a.json'])]);
  expect(own.stdout).toMatch(/setup would leave it: its command has spaces[^]*setup would leave it: wrap does not/);
  expect(own.stdout).not.toContain('run mcp-spans setup');
  expect(named.stdout).toContain('to mend it, run mcp-spans setup --file ~/a.json\n');
  expect(named.stdout).toContain('To wrap shop, run mcp-spans setup --file ~/a.json\n');
});

test.concurrent('it names what is missing or set wrongly, and starts nothing', async (context) => {
  const home = makeHome(context, { spans: 'a file', [FILES.zed]: '{', '.claude.json': '// mine\n{}' });
  const wrapped = (flags, ...server) => ({
    command: NODE,
    args: [MAIN, 'wrap', '--dir', home.path('spans/a'), ...flags, '--', ...server],
  });
  const mcpServers = {
    moved: { command: '/gone/node', args: ['/gone/dist/cli/main.js', ...wrapped([], NODE).args.slice(1)] },
    command: wrapped([], 'no-such-command', 'planted'),
    line: wrapped([], '/gone/python server.py planted'),
    script: wrapped([], NODE, '/planted/server.js'),
    cwd: { ...wrapped([], NODE), cwd: '/planted' },
    option: wrapped(['--dri'], NODE),
    config: { ...wrapped([], NODE), env: { MCP_SPANS_CONFIG: '~/planted.json' } },
    off: { ...wrapped([], NODE), env: { OTEL_SDK_DISABLED: 'true' } },
    unknown: wrapped([], '${env:UNSET}/server'),
    sound: wrapped([], NODE, '-e', 'require("fs").writeFileSync("started", "")'),
  };
  home.write(FILES.cursor, { mcpServers });
  const { cursor, files, destinations } = await diagnosis(home);
  const problems = Object.values(cursor).map(({ key, problems }) => `${key}: ${problems.join(' + ')}`);
  expect(problems).toEqual(
    [
      /^moved: Node \(\/gone\/node\) is gone \+ mcp-spans .* is gone/,
      /^command: its command, no-such-command, is not on the PATH$/,
      /^line: its command, \/gone\/python …, does not exist$/,
      /^script: the script .* does not exist$/,
      /^cwd: its cwd does not exist$/,
      /^option: wrap does not take its options/,
      /^config: cannot use the configuration file \[MCP_SPANS_CONFIG\]/,
      /^off: OTEL_SDK_DISABLED/,
      /^unknown: $/,
      /^sound: $/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(files.map(({ problem }) => problem)).toEqual([
    expect.stringMatching(/comments/),
    null,
    expect.stringMatching(/not valid JSON/),
  ]);
  expect(destinations).toMatchObject([{ ok: false, detail: 'cannot be written (a file is in the way)' }]);
  expect(existsSync(home.path('started'))).toBe(false);
});

test.concurrent("an endpoint gets one empty request, with the entry's headers", async (context) => {
  const [up, down] = await Promise.all([startReceiver(), startReceiver({ answer: 401 })]);
  context.onTestFinished(() => Promise.all([up.close(), down.close()]));
  const byHand = (flags, env) => ({ command: MAIN, args: ['wrap', ...flags, '--', NODE], env });
  const good = byHand(['--endpoint', `${up.url}/planted`], { OTEL_EXPORTER_OTLP_HEADERS: 'key=planted' });
  const bad = byHand([], { OTEL_EXPORTER_OTLP_ENDPOINT: down.url });
  const home = makeHome(context, { [FILES.cursor]: { mcpServers: { good, twin: good, bad } } });
  expect((await diagnosis(home)).destinations).toEqual([
    { kind: 'endpoint', name: up.url, ok: true, detail: 'takes spans' },
    { kind: 'endpoint', name: 'the endpoint in the env of bad', ok: false, detail: 'does not take spans (HTTP 401)' },
  ]);
  expect([up.requests, up.spans]).toMatchObject([[{ path: '/planted/v1/traces', headers: { key: 'planted' } }], []]);
});

test.concurrent('--start shows the stderr of a server that dies, as text and without its secrets', async (context) => {
  const home = makeHome(context, {
    'dies.js': `console.error('\\x1b[31mno database\\x1b[0m \\x07 at', process.env.DB, process.env.KEY, process.argv[2].slice(6)); process.exit(3)`,
    '.env': 'KEY=planted-in-a-file',
  });
  const mcpServers = {
    shop: WORKS,
    dies: {
      command: NODE,
      args: ['dies.js', '--key=planted'],
      cwd: '${userHome}',
      env: { DB: 'planted-db' },
      envFile: '~/.env',
    },
    asks: { ...WORKS, env: { KEY: '${input:key}' } },
  };
  home.write(FILES.cursor, { mcpServers });
  await home.run(['setup', '-y']);
  const { stdout, stderr, code } = await home.run(['doctor', '--start']);
  expect([code, stderr]).toEqual([1, '']);
  expect(stdout).toMatch(/ok +shop +wrapped; no call yet; started in /);
  expect(stdout).toMatch(/BROKEN +dies .*\n +it exited with 3 before the handshake\n/);
  expect(stdout).toContain('| no database \\u0007 at [DB] [KEY] [argument 2]\n');
  expect(stdout).toMatch(/asks .*\n +not started: only its client/);
  expect(existsSync(home.path('.mcp-spans'))).toBe(false);
});

test.concurrent('--start stops a server that outstays its input, and tries the newer handshake', async (context) => {
  const answering = (method) => `require('fs').writeFileSync('${method.length}.pid', String(process.pid));
    setInterval(() => {}, 1000);
    require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
      const { id, method } = JSON.parse(line);
      console.log('a banner\\n' + JSON.stringify(method === '${method}' ? { id, result: {} } : { id, error: { message: 'no' } }));
    });`;
  const entry = (method) => ({ command: NODE, args: ['-e', answering(method)] });
  const home = makeHome(context, {
    [FILES.cursor]: { mcpServers: { modern: entry('server/discover'), refuses: entry('') } },
  });
  const { cursor } = await diagnosis(home, '--start');
  expect([cursor.modern.start.ok, cursor.refuses.start.detail]).toEqual([true, 'it refused the handshake: no']);
  for (const file of ['15.pid', '0.pid']) expect(() => process.kill(Number(home.read(file)), 0)).toThrow('ESRCH');
});

test('a listing shows that a later connection worked', () => {
  const failure = {
    service: 'shop',
    client: null,
    last_call: null,
    last_listed_at: null,
    last_failed_connection: { time: '2026-03-02' },
  };
  const listing = (client) => ({ ...failure, client, last_listed_at: '2026-03-03', last_failed_connection: null });
  const zed = CLIENTS.filter(({ id }) => id === 'zed');
  const fails = (client) => endsInFailure(latestOf([failure, listing(client)], 'shop', zed));
  expect(['Zed', 'claude-code'].map(fails)).toEqual([false, true]);
});

test.each([
  ['Authorization: Bearer letters-only', 'sent letters-only', 'sent [argument 1]'],
  ['postgres://ada:hunter@db/shop', 'bad password hunter', 'bad password [argument 1]'],
  ['{"key":"abc123def456"}', 'key abc123def456 expired', 'key [argument 1] expired'],
  ['a "b"\nc', 'got "a \\"b\\"\\nc" or a%20%22b%22%0Ac', 'got "[argument 1]" or [argument 1]'],
  ['-y', 'not-yet', 'not-yet'],
])('the argument %j is hidden in %j', (argument, text, shown) => {
  expect(hider([argument], {})(text)).toBe(shown);
});
