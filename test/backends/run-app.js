import { execFile, fork } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { projectPath } from './programs.js';

const appPath = (name) => projectPath(`test/backends/apps/${name}.js`);

/** Runs a program from apps/ to its end, with only the given variables, and returns what it printed. */
export async function runApp(name, env, args = []) {
  const { stdout } = await promisify(execFile)(process.execPath, [appPath(name), ...args], { env });
  return stdout.trim();
}

/** The shop over HTTP, in an application that has OpenTelemetry of its own. `stop()` lets it flush. */
export async function startHttpShop(env) {
  const child = fork(appPath('http-server'), { env, execArgv: [] });
  const exited = once(child, 'exit');
  const [port] = await Promise.race([once(child, 'message'), exited]);
  if (!child.connected) throw new Error('the HTTP server did not start');
  async function stop() {
    child.disconnect();
    await exited;
  }
  return { url: `http://127.0.0.1:${port}/mcp`, stop };
}

/** A client of the shop over stdio, traced with no change to its code. */
export async function connectToStdioShop(env) {
  const args = ['--import', 'mcp-spans/register', appPath('stdio-server')];
  const client = new Client({ name: 'agent', version: '1.0.0' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env, cwd: projectPath('.') }));
  return client;
}

/** One attempt on a wrapped server that dies at its start. */
export async function failToConnect(env) {
  const args = [projectPath('dist/cli/main.js'), 'wrap', '--', process.execPath, '-e', 'process.exit(1)'];
  const running = promisify(execFile)(process.execPath, args, { env });
  running.child.stdin.end();
  await running.catch(() => {});
}
