import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import { BIN, byStart, startProxy } from '../relay/commands.js';
import { startReceiver } from '../support/receiver.js';
import { newClient } from '../support/servers.js';

/** As a desktop client starts it: with next to no variables. */
export const wrapTransport = (flags, server, env) =>
  new StdioClientTransport({
    command: process.execPath,
    args: [BIN, 'wrap', ...flags, '--', ...server],
    env,
    stderr: 'ignore',
  });

/** A transport to a stdio server through `wrap`. `finish()` gives the calls' spans, once its client has closed. */
export async function throughWrap(server, env) {
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  const transport = wrapTransport(['--endpoint', receiver.url], server, env);
  return { transport, receiver, finish: async () => receiver.calls().sort(byStart) };
}

/** The same for an HTTP server, through `proxy`. */
export async function throughProxy(url, { Transport = StreamableHTTPClientTransport, env } = {}) {
  const proxy = await startProxy(url, [], { env });
  onTestFinished(proxy.stop);
  const transport = new Transport(new URL(new URL(url).pathname, proxy.url));
  return { transport, url: proxy.url, receiver: proxy.receiver, finish: () => proxy.stop().then(() => proxy.calls()) };
}

/** Lists the tools, as an agent does, then makes the calls in turn. */
export async function makeCalls({ transport, finish }, calls, { line = 2, modern } = {}) {
  const client = newClient(line, { modern });
  await client.connect(transport);
  await client.listTools();
  const replies = [];
  for (const [name, args = {}, options] of calls) {
    const rest = line === 1 ? [undefined, options] : [options];
    replies.push(
      await client.callTool({ name, arguments: args }, ...rest).catch(({ code, message }) => ({ code, message })),
    );
  }
  await client.close();
  return { replies, spans: await finish() };
}
