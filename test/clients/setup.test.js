import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, realpathSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { lastingPath, thisInstallation } from '../../dist/clients/installation.js';
import { CLIENTS } from '../../dist/clients/table.js';
import { until } from '../support/receiver.js';
import { callThrough, FILES, fixture, MAIN, makeHome, SERVER } from './home.js';

const NODE = thisInstallation().node;
const everyFixture = () => Object.fromEntries(CLIENTS.map(({ id }) => [FILES[id], fixture(id)]));
const contentsOf = (home) => Object.fromEntries(Object.values(FILES).map((name) => [name, home.read(name)]));
const withGit = (entry = { command: 'uvx', args: ['mcp-server-git'] }) => ({ mcpServers: { git: entry } });

/** The command line of each entry with this key, wherever it is. */
function linesOf(value, key) {
  if (typeof value !== 'object' || value === null) return [];
  const { command } = value[key] ?? {};
  if (!command) return Object.values(value).flatMap((child) => linesOf(child, key));
  return [[command.path ?? command, command.args ?? value[key].args ?? []].flat()];
}

test.concurrent('every client: setup wraps, twice is once, and undo gives back each byte', async (context) => {
  const home = makeHome(context, everyFixture());
  const before = Object.fromEntries(Object.values(FILES).map((name) => [name, home.parsed(name)]));
  const first = await home.run(['setup', '--yes']);
  expect(first).toMatchObject({ code: 0, stderr: '' });
  expect(first.stdout).not.toMatch(/planted|mcp-server-git/);
  for (const { id, name } of CLIENTS) {
    expect(/^Restart .*/m.exec(first.stdout)[0]).toContain(name);
    for (const key of ['git', 'clock']) {
      const [line] = linesOf(home.parsed(FILES[id]), key);
      const flags = ['--dir', home.path('.mcp-spans'), '--max-mb', '1024', '--service', key];
      expect(line.slice(0, 3), id).toEqual([NODE, MAIN, 'wrap']);
      expect(line.slice(3, 9).join(' '), id).toBeOneOf(
        [flags, [...flags.slice(4), ...flags.slice(0, 4)]].map((words) => words.join(' ')),
      );
      expect(line.slice(9), id).toEqual(['--', ...linesOf(before[FILES[id]], key)[0]]);
    }
  }
  expect(home.parsed(FILES.cline).mcpServers.notes.transport.command).toBe(NODE);
  for (const row of [
    'tickets +remote',
    'old +disabled',
    'postgres +it has no command',
    'line +its command has spaces',
  ]) {
    expect(first.stdout).toMatch(new RegExp(`leave +${row}`));
  }

  const wrapped = contentsOf(home);
  expect((await home.run(['setup', '--yes'])).stdout).toMatch(/already wrapped[^]*Nothing to change/);
  expect(contentsOf(home)).toEqual(wrapped);
  expect((await home.run(['setup', '--undo', '--yes'])).code).toBe(0);
  expect(contentsOf(home)).toEqual(everyFixture());
  expect(readdirSync(home.path('.codex'))).toEqual(['config.toml']);
});

test.concurrent('an entry runs with no PATH, in its own folder and env, under its key', async (context) => {
  const entry = { command: process.execPath, args: [SERVER, '--', '-x'], env: { SHOP: 'north' }, cwd: resolve('test') };
  const home = makeHome(context, { [FILES.cursor]: { mcpServers: { '-shop': entry } } });
  await home.run(['setup', '--yes']);
  const { started, span } = await callThrough(home, '-shop');
  expect(started).toEqual({ args: ['--', '-x'], cwd: resolve('test'), shop: 'north' });
  expect(span.resource['service.name']).toBe('-shop');
});

test.concurrent("off a terminal it only shows the plan, and a project's file must be named", async (context) => {
  const home = makeHome(context, { [FILES.cursor]: withGit(), '.mcp.json': withGit() });
  const { stdout, code } = await home.run(['setup']);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/wrap +git[^]*Add --yes to wrap 1 entry in 1 file/)]);
  expect((await home.run(['setup', '--file', '.mcp.json', '-y'])).stdout).toMatch(/commit[^]*Restart Claude Code\./);
  expect(home.parsed('.mcp.json').mcpServers.git.command).toBe(NODE);
  expect(home.parsed(FILES.cursor)).toEqual(withGit());
});

test.concurrent('the commands that it suggests name the files that were named', async (context) => {
  const home = makeHome(context, { [FILES.cursor]: withGit(), 'my app/a.json': withGit() });
  const { stdout } = await home.run(['setup', '-y', '--file', FILES.cursor, '--file', 'my app/a.json']);
  const files = `--file ~/${FILES.cursor} --file "${home.path('my app/a.json')}"\n`;
  for (const command of ['doctor', 'setup', 'setup --undo']) expect(stdout).toContain(`mcp-spans ${command} ${files}`);
});

test.concurrent('--client and --server narrow it, and a name that fits nothing is an error', async (context) => {
  const home = makeHome(context, everyFixture());
  const [client, server, file] = await Promise.all([
    home.run(['setup', '-y', '--client', 'claude']),
    home.run(['setup', '-y', '--server', 'gti']),
    home.run(['setup', '-y', '--file', 'none.json']),
  ]);
  expect(client).toMatchObject({ code: 2, stderr: expect.stringContaining('claude-desktop, claude-code') });
  expect(server).toMatchObject({ code: 2, stderr: expect.stringContaining('The keys are git, clock') });
  expect(file).toMatchObject({ code: 2, stderr: expect.stringContaining('none.json') });
  await home.run(['setup', '-y', '--client', 'Gemini', '--server', 'clock']);
  const name = FILES['gemini-cli'];
  expect({ ...contentsOf(home), [name]: fixture('gemini-cli') }).toEqual(everyFixture());
  expect(home.parsed(name).mcpServers).toMatchObject({ git: { command: 'uvx' }, clock: { command: NODE } });
});

test.concurrent('options go into the entry, and outlast a move of Node and later options', async (context) => {
  const home = makeHome(context, { [FILES.cursor]: withGit({ command: 'git-server' }), 'rules.json': {} });
  const setUp = async (args, env) => {
    const { stdout } = await home.run(['setup', '-y', ...args], { env });
    return { stdout, flags: home.parsed(FILES.cursor).mcpServers.git.args.slice(2, -2).join(' ') };
  };
  const rest = `--config ${home.path('rules.json')} --dimensional`;
  const { flags } = await setUp(['--config', 'rules.json', '--dimensional'], { MCP_SPANS_DIR: 'spans' });
  expect(flags).toBe(`--service git --dir ${home.path('spans')} --max-mb 1024 ${rest}`);

  const wrapped = home.read(FILES.cursor);
  home.write(FILES.cursor, wrapped.replace(NODE, '/gone/v18/node').replace(MAIN, '/gone/v18/lib/dist/cli/main.js'));
  expect((await setUp([])).stdout).toMatch(/mend +git +new paths/);
  expect(home.read(FILES.cursor)).toBe(wrapped);

  const sent = await setUp(['--endpoint', 'https://otlp.example/planted-key']);
  expect(sent.flags).toBe(`--service git --endpoint https://otlp.example/planted-key ${rest}`);
  expect(sent.stdout).toContain('Spans go to https://otlp.example, without arguments or results.');

  // Claude Code, for one, writes its whole file anew.
  home.write(FILES.cursor, home.parsed(FILES.cursor));
  await home.run(['setup', '-y', '--undo']);
  expect(home.read(FILES.cursor)).toBe(JSON.stringify(withGit({ command: 'git-server' }), null, 2));
});

test.concurrent('what wrap would refuse reaches no file', async (context) => {
  const home = makeHome(context, { [FILES.cursor]: withGit() });
  for (const flags of [
    ['--config', 'none.json'],
    ['--max-mb', 'much'],
  ]) {
    expect(await home.run(['setup', '-y', ...flags])).toMatchObject({ code: 2, stdout: '' });
  }
  expect(home.parsed(FILES.cursor)).toEqual(withGit());
});

test.concurrent('a path with a $ goes only where the client leaves it alone', async (context) => {
  const home = makeHome(context, { [FILES.cursor]: withGit(), [FILES['gemini-cli']]: withGit() });
  expect((await home.run(['setup', '-y', '--dir', 'my$spans'])).stdout).toMatch(/leave +git +.* for a variable/);
  expect(home.parsed(FILES.cursor).mcpServers.git.args).toContain(home.path('my$spans'));
  expect(home.parsed(FILES['gemini-cli'])).toEqual(withGit());
});

test.concurrent("a copy in npx's cache refuses to wrap, but can undo", async (context) => {
  const home = makeHome(context, { [FILES.cursor]: withGit() });
  const copy = '.npm/_npx/9f2c/node_modules/mcp-spans';
  home.write(`${copy}/package.json`, { type: 'module' });
  cpSync('dist', home.path(`${copy}/dist`), { recursive: true, filter: (path) => !path.endsWith('.d.ts') });
  symlinkSync(resolve('node_modules'), home.path(`${copy}/node_modules`), 'junction');
  const main = home.path(`${copy}/dist/cli/main.js`);
  expect(await home.run(['setup', '-y'], { main })).toMatchObject({ code: 2, stderr: expect.stringMatching(/npx/) });
  expect(home.parsed(FILES.cursor)).toEqual(withGit());
  await home.run(['setup', '-y']);
  expect((await home.run(['setup', '-y', '--undo'], { main })).stdout).toContain('Unwrapped 1 entry');
});

test("Homebrew's Node is named by the link that outlasts an upgrade", (context) => {
  const home = makeHome(context, { 'Cellar/node/24.1.0/bin/node': '', 'Cellar/node/22.0.0/bin/node': '', 'opt/a': '' });
  symlinkSync(home.path('Cellar/node/24.1.0'), home.path('opt/node'));
  const [current, older] = ['24.1.0', '22.0.0'].map((v) => realpathSync(home.path(`Cellar/node/${v}/bin/node`)));
  expect([lastingPath(current), lastingPath(older)]).toEqual([home.path('opt/node/bin/node'), older]);
});

/** util-linux's `script` lends a command a terminal. */
const HAS_SCRIPT = spawnSync('script', ['--version']).status === 0;

test.skipIf(!HAS_SCRIPT).concurrent.for([
  ['\n', 'uvx'],
  ['y\n', NODE],
])('on a terminal it asks, and gets %j', async ([answer, command], context) => {
  const home = makeHome(context, { [FILES.cursor]: withGit() });
  const terminal = spawn('script', ['-qec', `'${NODE}' '${MAIN}' setup`, '/dev/null'], { env: home.env });
  let screen = '';
  terminal.stdout.on('data', (chunk) => (screen += chunk));
  await until(() => screen.endsWith('Wrap 1 entry in 1 file? [y/N] '));
  terminal.stdin.write(answer);
  await once(terminal, 'exit');
  expect(home.parsed(FILES.cursor).mcpServers.git.command).toBe(command);
});
