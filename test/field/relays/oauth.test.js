// What docs/wrap.md says of OAuth. The Python client's part is in test/backends/relay-oauth.test.js.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { throughWrap } from '../../backends/relay-clients.js';
import { startProxy, summaryOf } from '../../relay/commands.js';
import { until } from '../../support/receiver.js';
import { newClient } from '../../support/servers.js';
import { startGuardedServer } from './guarded-server.js';
import { callBalance, signInAndCall, transportOf } from './sign-in.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

async function scene(flags) {
  const server = await startGuardedServer();
  const proxy = await startProxy(server.url, flags);
  onTestFinished(proxy.stop);
  return { server, proxy, direct: `${server.url}/mcp`, proxied: `${proxy.url}/mcp` };
}

async function expectOneSpanAndNoToken({ server, proxy }) {
  expect((await proxy.calls(1)).map(summaryOf)).toEqual(['balance ok']);
  for (const header of server.audiences.keys()) expect(proxy.receiver.bytes()).not.toContain(header.slice(-36));
}

describe.each([1, 2])("line %i of the SDK's client", (line) => {
  test('cannot sign in through proxy, and a line says what to do', async () => {
    const { proxy, direct, proxied } = await scene();
    expect(await signInAndCall(line, direct)).toBe('12');
    await expect(signInAndCall(line, proxied)).rejects.toThrow(/resource/i);
    await until(() => /OAuth.*mcp-remote/.test(proxy.stderr()));
  });

  test("signs in if the server is given the proxy's URL, at the price of clients that connect directly", async () => {
    const { server, proxy, direct, proxied } = await scene();
    server.originFor = () => proxy.url;
    expect(await signInAndCall(line, proxied)).toBe('12');
    await expectOneSpanAndNoToken({ server, proxy });
    expect(proxy.stderr()).not.toContain('OAuth');
    await expect(signInAndCall(line, direct)).rejects.toThrow(/resource/i);
  });

  test('signs in with --keep-host if the server takes its URL from Host', async () => {
    const { server, proxy, proxied } = await scene(['--keep-host']);
    server.originFor = ({ headers }) => `http://${headers.host}`;
    expect(await signInAndCall(line, proxied)).toBe('12');
    await expectOneSpanAndNoToken({ server, proxy });
  });

  test("signs in if its provider vouches for the server's own URL", async () => {
    const { server, proxy, direct, proxied } = await scene();
    expect(await signInAndCall(line, proxied, { validateResourceURL: async () => new URL(direct) })).toBe('12');
    await expectOneSpanAndNoToken({ server, proxy });
  });

  test('needs no sign-in with a token as a header', async () => {
    const { server, proxy, direct, proxied } = await scene();
    await signInAndCall(line, direct);
    const [authorization] = server.audiences.keys();
    const transport = transportOf(line, proxied, { requestInit: { headers: { authorization } } });
    expect(await callBalance(newClient(line), transport)).toBe('12');
    await expectOneSpanAndNoToken({ server, proxy });
  });
});

test('wrap around mcp-remote signs in, with no change to the server or the client', async () => {
  const server = await startGuardedServer();
  const home = mkdtempSync(join(tmpdir(), 'mcp-spans-bridge-'));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  const bridge = [process.execPath, here('node_modules/mcp-remote/dist/proxy.js'), `${server.url}/mcp`];
  const { transport, finish } = await throughWrap(bridge, { HOME: home, BROWSER: here('browser.js') });
  expect(await callBalance(newClient(2), transport)).toBe('12');
  const spans = await finish();
  expect(spans.map(summaryOf)).toEqual(['balance ok']);
  expect(spans[0].attributes['network.transport']).toBe('pipe');
  expect(spans[0].resource['service.name']).toBe('ledger');
  expect([...server.audiences.values()]).toEqual([`${server.url}/mcp`]);
});
