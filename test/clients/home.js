import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  readdirSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { isServerCall, spansIn, until } from '../support/receiver.js';

export const MAIN = resolve('dist/cli/main.js');
export const SERVER = resolve('test/clients/server.js');

const APP = process.platform === 'darwin' ? 'Library/Application Support' : '.config';

/** Where each client's fixture goes in a home folder. */
export const FILES = {
  'claude-desktop': `${APP}/Claude/claude_desktop_config.json`,
  'claude-code': '.claude.json',
  cursor: '.cursor/mcp.json',
  vscode: `${APP}/Code/User/profiles/-4f2a/mcp.json`,
  windsurf: '.codeium/windsurf/mcp_config.json',
  codex: '.codex/config.toml',
  'gemini-cli': '.gemini/settings.json',
  zed: '.config/zed/settings.json',
  cline: '.cline/data/settings/cline_mcp_settings.json',
  opencode: '.config/opencode/opencode.jsonc',
};

export const fixture = (client) => readFileSync(`test/clients/fixtures/${client}.txt`, 'utf8');

/** For TOML, by another library than the one that the edits rest on. */
export function parsed(name, content) {
  const plain = content.replace(/^\uFEFF/, '');
  return name.endsWith('.toml') ? parseToml(plain, { integersAsBigInt: 'asNeeded' }) : parseJson(plain);
}

/** A home folder for the length of a test, with the given files. Commands get no variable of this process but PATH. */
export function makeHome({ onTestFinished }, files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'mcp-spans-home-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  const home = {
    folder,
    env: { HOME: folder, USERPROFILE: folder, PATH: process.env.PATH },
    path: (name) => join(folder, name),
    read: (name) => readFileSync(home.path(name), 'utf8'),
    parsed: (name) => parsed(name, home.read(name)),
    write(name, content) {
      mkdirSync(dirname(home.path(name)), { recursive: true });
      const isText = typeof content === 'string' || Buffer.isBuffer(content);
      writeFileSync(home.path(name), isText ? content : JSON.stringify(content, null, 2));
    },
    async run(args, { env, main = MAIN } = {}) {
      const options = { cwd: folder, env: { ...home.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] };
      const child = spawn(process.execPath, [main, ...args], options);
      const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
      return { stdout, stderr, code };
    },
  };
  for (const [name, content] of Object.entries(files)) home.write(name, content);
  return home;
}

function storedSpans(home) {
  const files = existsSync(home.path('.mcp-spans')) ? readdirSync(home.path('.mcp-spans')) : [];
  const lines = files.flatMap((file) => home.read(`.mcp-spans/${file}`).split('\n').slice(0, -1));
  return lines.flatMap((line) => spansIn(JSON.parse(line)));
}

/** Starts one of Cursor's entries as that client might, with no PATH, and calls the tool of `SERVER`. */
export async function callThrough(home, key) {
  const { env, ...entry } = home.parsed(FILES.cursor).mcpServers[key];
  const client = new Client({ name: 'cursor-vscode', version: '1' });
  await client.connect(new StdioClientTransport({ ...entry, env: { ...home.env, ...env, PATH: '' } }));
  const { content } = await client.callTool({ name: 'started' });
  const span = await until(() => storedSpans(home).find(isServerCall));
  await client.close();
  return { started: JSON.parse(content[0].text), span };
}
