import { randomUUID } from 'node:crypto';
import { PassThrough } from 'node:stream';
import { StreamableHTTPClientTransport as HttpClient2 } from '@modelcontextprotocol/client';
import { NodeStreamableHTTPServerTransport as HttpServer2, toNodeHandler } from '@modelcontextprotocol/node';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StreamableHTTPClientTransport as HttpClient1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { InMemoryTransport as Memory1 } from '@modelcontextprotocol/sdk/inMemory.js';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StdioServerTransport as Stdio1 } from '@modelcontextprotocol/sdk/server/stdio.js';
import { StreamableHTTPServerTransport as HttpServer1 } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { createMcpHandler, InMemoryTransport as Memory2 } from '@modelcontextprotocol/server';
import { serveStdio, StdioServerTransport as Stdio2 } from '@modelcontextprotocol/server/stdio';
import { onTestFinished } from 'vitest';
import { listen } from './receiver.js';
import { highLevelServer, lowLevelServer, newClient } from './servers.js';

async function overHttp(line, handler, Transport = line === 1 ? HttpClient1 : HttpClient2) {
  const headersSeen = [];
  const { url, close } = await listen((request, response) => {
    if (request.method === 'POST') headersSeen.push(request.headers);
    void handler(request, response);
  });
  onTestFinished(close);
  return { url, headersSeen, transport: new Transport(new URL(url)) };
}

/** Each serves servers from `makeServer`, and gives the client's transport. */
const TRANSPORTS = {
  async memory(line, makeServer) {
    const [transport, serverSide] = (line === 1 ? Memory1 : Memory2).createLinkedPair();
    await makeServer().connect(serverSide);
    return { transport };
  },
  // The server's transport is plain framing over two streams, so it serves as the client's end too.
  async stdio(line, makeServer) {
    const [up, down] = [new PassThrough(), new PassThrough()];
    if (line === 1) await makeServer().connect(new Stdio1(up, down));
    else serveStdio(makeServer, { transport: new Stdio2(up, down) });
    return { transport: new Stdio1(down, up) };
  },
  async stateful(line, makeServer) {
    const transport = new (line === 1 ? HttpServer1 : HttpServer2)({ sessionIdGenerator: randomUUID });
    await makeServer().connect(transport);
    return overHttp(line, (request, response) => transport.handleRequest(request, response));
  },
  stateless(line, makeServer) {
    if (line === 2) return overHttp(line, toNodeHandler(createMcpHandler(makeServer)));
    return overHttp(line, async (request, response) => {
      if (request.method !== 'POST') return response.writeHead(405).end();
      const transport = new HttpServer1({ sessionIdGenerator: undefined });
      response.on('close', () => void transport.close());
      await makeServer().connect(transport);
      await transport.handleRequest(request, response);
    });
  },
  sse(line, makeServer) {
    let transport;
    const handler = (request, response) =>
      request.method === 'GET'
        ? makeServer().connect((transport = new SSEServerTransport('/messages', response)))
        : transport.handlePostMessage(request, response);
    return overHttp(line, handler, SSEClientTransport);
  },
};

const WAYS = [
  ...['memory', 'stdio', 'stateful', 'stateless', 'sse'].map((over) => ({ line: 1, over })),
  ...['memory', 'stdio', 'stateful', 'stateless'].map((over) => ({ line: 2, over })),
  ...['stdio', 'stateless'].map((over) => ({ line: 2, over, modern: true })),
];

export const SETUPS = WAYS.flatMap((way) =>
  ['McpServer', 'Server'].map((level) => ({
    ...way,
    level,
    isHttp: !['memory', 'stdio'].includes(way.over),
    title: `SDK ${way.line} ${level}, ${way.over}${way.modern ? ', 2026-07-28' : ''}`,
  })),
);

/** Serves the shop's tools. `prepare` sees each server before it connects. */
export function serve({ line = 2, over = 'memory', level = 'McpServer' }, { prepare, ...options } = {}) {
  const build = level === 'McpServer' ? highLevelServer : lowLevelServer;
  return TRANSPORTS[over](line, () => {
    const server = build(line, options);
    return prepare?.(server) ?? server;
  });
}

export async function connect(setup, { prepareClient, clientOptions, ...options } = {}) {
  const served = await serve(setup, options);
  const client = newClient(setup.line ?? 2, { modern: setup.modern, ...clientOptions });
  prepareClient?.(client);
  await client.connect(served.transport);
  onTestFinished(() => client.close());
  /** Gives the result, or `{ error }`. */
  const call = (name, args, requestOptions, extraParams) => {
    const params = { name, arguments: args, ...extraParams };
    const rest = setup.line === 1 ? [undefined, requestOptions] : [requestOptions];
    return client.callTool(params, ...rest).catch(({ code, message }) => ({ error: { code, message } }));
  };
  return { ...served, client, call };
}

/** A JSON-RPC peer with no SDK behind it, for messages that no SDK client would send. */
export async function connectRaw(setup, options) {
  const { transport } = await serve(setup, options);
  const replies = [];
  transport.onmessage = (message) => replies.push(message);
  await transport.start();
  const send = (message, sendOptions) => transport.send({ jsonrpc: '2.0', ...message }, sendOptions);
  const call = (id, name, args, sendOptions) =>
    send({ id, method: 'tools/call', params: { name, arguments: args } }, sendOptions);
  return { transport, replies, send, call };
}

export async function post(url, params, headers = {}, id = 1) {
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream', ...headers },
    body: JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params }),
  });
  return { status: response.status, body: await response.text() };
}
