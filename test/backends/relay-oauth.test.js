import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { startGuardedServer } from '../field/relays/guarded-server.js';
import { startProxy, summaryOf } from '../relay/commands.js';
import { projectPath } from './programs.js';

async function signInAndCall(origin) {
  const args = [projectPath('test/backends/relay-sign-in.py'), `${origin}/mcp`];
  return (await promisify(execFile)(projectPath('.cache/python-servers/bin/python'), args, { env: {} })).stdout.trim();
}

test("the Python client signs in through proxy only if the server is given the proxy's URL", async () => {
  const server = await startGuardedServer();
  const proxy = await startProxy(server.url);
  onTestFinished(proxy.stop);
  expect(await signInAndCall(server.url)).toBe('12');
  await expect(signInAndCall(proxy.url)).rejects.toThrow(/does not match/);
  expect(proxy.stderr()).toContain('OAuth');

  server.originFor = () => proxy.url;
  expect(await signInAndCall(proxy.url)).toBe('12');
  expect((await proxy.calls(1)).map(summaryOf)).toEqual(['balance ok']);
});
