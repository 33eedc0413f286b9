import { chmodSync, chownSync, linkSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { planFor } from '../../dist/cli/setup/plan.js';
import { parseConfig, readConfig } from '../../dist/clients/config.js';
import { findPlaces } from '../../dist/clients/find.js';
import { userFolders } from '../../dist/clients/folders.js';
import { save } from '../../dist/clients/save.js';
import { expand } from '../../dist/clients/expand.js';
import { standingOf } from '../../dist/clients/standing.js';
import { FILES, fixture, MAIN, makeHome } from './home.js';

const WISH = { undo: false, flags: { dir: '/spans' }, installation: { node: '/bin/node', main: MAIN } };
const placesIn = (home, env = {}, platform = process.platform) =>
  findPlaces([], [], userFolders(env, platform, home.folder));
const planIn = (home, wish) => planFor(readConfig(placesIn(home)[0]), { ...WISH, ...wish });
const saveIn = (home, wish) => (({ config, text }) => save(config, text))(planIn(home, wish));

test.for([
  ['darwin', {}, 'Library/Application Support/Claude/claude_desktop_config.json', 'claude-desktop'],
  ['darwin', {}, '.config/zed/settings.json', 'zed'],
  ['win32', { APPDATA: 'a' }, 'a/Zed/settings.json', 'zed'],
  ['win32', { APPDATA: 'a' }, 'a/Code - Insiders/User/mcp.json', 'vscode'],
  [
    'win32',
    { LOCALAPPDATA: 'l' },
    'l/Packages/Claude_pz/LocalCache/Roaming/Claude/claude_desktop_config.json',
    'claude-desktop',
  ],
  ['linux', { XDG_CONFIG_HOME: 'x' }, 'x/opencode/opencode.json', 'opencode'],
  ['linux', { CODEX_HOME: 'c' }, 'c/config.toml', 'codex'],
  ['linux', { CLAUDE_CONFIG_DIR: 'c' }, 'c/.claude.json', 'claude-code'],
  ['linux', {}, '.config/Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json', 'cline'],
])('on %s with %j, it finds %s', ([platform, folders, name, id], context) => {
  const home = makeHome(context, { [name]: '{}' });
  const env = Object.fromEntries(Object.entries(folders).map(([variable, folder]) => [variable, home.path(folder)]));
  expect(placesIn(home, env, platform)).toMatchObject([{ path: home.path(name), clients: [{ id }] }]);
});

test('a file that cannot be read is named and left, and the others are wrapped', async (context) => {
  const unread = {
    [FILES.cursor]: '{"mcpServers": {"git": {"command": "uvx"\n "env": {"KEY": "planted"}}}}',
    [FILES.codex]: '[mcp_servers.git]\ncommand = "uvx"\ncommand = "planted"\n',
    [FILES.zed]: Buffer.from(`\uFEFF${fixture('zed')}`, 'utf16le'),
    [FILES.cline]: '['.repeat(100_000),
    [FILES.vscode]: fixture('vscode'),
  };
  const home = makeHome(context, { ...unread, [FILES.windsurf]: fixture('windsurf'), [FILES.opencode]: '' });
  chmodSync(home.path(FILES.vscode), 0o444);
  const { stdout, stderr, code } = await home.run(['setup', '--yes']);
  expect([code, stderr]).toEqual([1, '']);
  expect(stdout).toMatch(/mcp.json\n.*not valid JSON: line 2, column 2 \(comma expected\)/);
  expect(stdout).toMatch(/config.toml\n.*not valid TOML: line 3/);
  expect(stdout).toMatch(/settings.json\n.*not saved as UTF-8/);
  expect(stdout).toMatch(/cline_mcp_settings.json\n.*cannot be parsed/);
  expect(stdout).toMatch(/mcp.json\n.*read-only/);
  expect(stdout).toContain('Restart Windsurf.');
  expect(stdout).not.toContain('planted');
  for (const [name, content] of Object.entries(unread))
    expect(readFileSync(home.path(name)).equals(Buffer.from(content))).toBe(true);
});

test('a file that changed since the plan was made is left', (context) => {
  const home = makeHome(context, { [FILES.cursor]: fixture('cursor') });
  const { config, text } = planIn(home);
  home.write(FILES.cursor, '{}');
  expect(save(config, text)).toContain('changed meanwhile');
  expect([home.read(FILES.cursor), readdirSync(home.path('.cursor'))]).toEqual(['{}', ['mcp.json']]);
});

test('a file is replaced whole, behind its symbolic link, with its mode and owner', (context) => {
  const home = makeHome(context, { 'dotfiles/mcp.json': fixture('cursor'), '.cursor/other': '' });
  const target = home.path('dotfiles/mcp.json');
  symlinkSync('../dotfiles/mcp.json', home.path(FILES.cursor));
  chmodSync(target, 0o660);
  if (process.getuid() === 0) chownSync(target, 1234, 5678);
  const { ino, mode, uid, gid } = statSync(target);
  expect(saveIn(home)).toBeUndefined();
  expect(home.read('dotfiles/mcp.json')).toContain('"wrap"');
  expect(lstatSync(home.path(FILES.cursor)).isSymbolicLink()).toBe(true);
  expect(statSync(target)).toMatchObject({ mode, uid, gid, ino: expect.toSatisfy((now) => now !== ino) });
  expect(readdirSync(home.path('dotfiles'))).toEqual(['mcp.json']);
});

test('two clients that share a file by a hard link still share it, and it is edited once', (context) => {
  const home = makeHome(context, { [FILES.cursor]: fixture('windsurf') });
  linkSync(home.path(FILES.cursor), home.path('.claude.json'));
  expect(placesIn(home)).toMatchObject([{ clients: [{ id: 'claude-code' }, { id: 'cursor' }] }]);
  saveIn(home);
  expect(home.read(FILES.cursor)).toContain('"wrap"');
  saveIn(home, { undo: true });
  expect([home.read(FILES.cursor), statSync(home.path('.claude.json')).nlink]).toEqual([fixture('windsurf'), 2]);
  expect(readdirSync(home.folder).toSorted()).toEqual(['.claude.json', '.cursor']);
});

test('of a key that stands twice, the one that the client uses is wrapped', (context) => {
  const twice = '{"mcpServers": {"a": {"command": "old"}, "a": {"command": "x", "args": ["1"], "args": ["2"]}}}';
  const home = makeHome(context, { [FILES.cursor]: twice });
  saveIn(home);
  expect(JSON.parse(home.read(FILES.cursor)).mcpServers.a.args.slice(-3)).toEqual(['--', 'x', '2']);
  saveIn(home, { undo: true });
  expect(home.read(FILES.cursor)).toBe(twice);
});

function entryFor([command, ...args], rest) {
  const text = JSON.stringify({ mcpServers: { a: { command, args, ...rest } } });
  return parseConfig({ path: MAIN, clients: [] }, text);
}

const standingIn = (config) =>
  standingOf(config.entries[0].launch, expand(config, config.entries[0], config.entries[0].launch)).is;

test.each([
  ['log_server', 'mcp-spans mcp'],
  ['log_server', 'npx -y mcp-spans@latest mcp --bodies'],
  ['log_server', 'npx -p mcp-spans mcp-spans mcp'],
  ['log_server', 'npm exec mcp-spans -- mcp'],
  ['log_server', 'npx ./mcp-spans-0.2.0.tgz mcp'],
  ['log_server', '/srv/node_modules/.bin/mcp-spans mcp /spans'],
  ['log_server', 'cmd /c C:\\npm\\mcp-spans.cmd mcp'],
  ['log_server', `node --no-warnings ${MAIN} mcp`],
  ['log_server', 'node C:\\lib\\mcp-spans\\dist\\cli\\main.js mcp'],
  ['log_server', ['sh', '-c', 'cd /srv&&"/my tools/mcp-spans" mcp']],
  ['wrapped_by_hand', 'mcp-spans wrap --dir ~/spans -- uvx git'],
  ['wrapped_by_hand', 'npx -y mcp-spans wrap -- uvx git'],
  ['wrapped_by_hand', `node ${MAIN} wrap -- uvx git`],
  ['wrapped_by_hand', ['bash', '-lc', 'mcp-spans wrap -- uvx git']],
  ['preloaded', 'node --import /srv/node_modules/mcp-spans/dist/register.js server.js'],
  ['plain', 'claude mcp serve'],
  ['plain', 'npx mcp-spans-viewer mcp'],
  ['plain', 'npx server-filesystem /home/ada/mcp-spans'],
  ['plain', 'other wrap -- uvx git'],
])('%s: %s', (is, line) => {
  const config = entryFor(Array.isArray(line) ? line : line.split(' '));
  expect(standingIn(config)).toBe(is);
  expect(planFor(config, WISH).steps[0].verb).toBe(is === 'plain' ? 'wrap' : 'leave');
  expect(planFor(config, { ...WISH, undo: true }).text).toBeUndefined();
});

test.for([
  ['preloaded', ['node', `--import=file://${resolve('dist/register.js')}`, 'plain.js']],
  ['preloaded', ['npx', 'shop'], { NODE_OPTIONS: `--import "${resolve('dist/register-dimensional.js')}"` }],
  ['instrumented', ['node', 'traced.js']],
  ['instrumented', ['sh', '-c', 'node -r ./traced.cjs plain.js']],
  ['instrumented', ['npx', 'shop'], { MCP_SPANS_DIR: '~/spans' }],
  ['plain', ['node', '--import', './other/dist/register.js', 'plain.js']],
  ['plain', ['uvx', 'git'], { MCP_SPANS_DIR: '~/spans' }],
  ['plain', ['node', 'plain.js'], { MCP_SPANS_HASH_KEY: 'key', MCP_SPANS_CONFIG: 'a.json', OTEL_SERVICE_NAME: 'shop' }],
])('%s: %j with %j', ([is, words, env], context) => {
  const home = makeHome(context, {
    'traced.js': "import {\n  McpInstrumentation,\n} from 'mcp-spans';",
    'traced.cjs': 'require("mcp-spans/register");',
    'plain.js': "// import 'mcp-spans/register';\nimport 'mcp-spans-viewer';",
    'other/package.json': { name: 'other' },
    'other/dist/register.js': '',
  });
  const config = entryFor(words, { cwd: home.folder, env });
  expect([standingIn(config), planFor(config, WISH).steps[0].verb]).toEqual([is, is === 'plain' ? 'wrap' : 'leave']);
});

test("a link to our script is ours under any name, and another package's script of the same name is not", (context) => {
  const home = makeHome(context, { 'other/package.json': { name: 'other' }, 'other/dist/cli/main.js': '' });
  symlinkSync(MAIN, home.path('spans'));
  const standing = (words) => standingIn(entryFor(words, { cwd: home.folder }));
  expect(standing(['./spans', 'mcp'])).toBe('log_server');
  expect(standing(['node', 'other/dist/cli/main.js', 'mcp'])).toBe('plain');
});
