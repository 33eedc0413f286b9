import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { listen, until } from '../support/receiver.js';
import { callOf, outcomeOf, replyOf, startProxy } from './commands.js';
import { EVENT_STREAM, eventOf, JSON_TYPE, puppetServer, send } from './http.js';

const puppet = puppetServer();
let server;
beforeAll(async () => void (server = await listen(puppet.handle)));
afterAll(() => server.close());

let scenes = 0;
/** A proxy that has had its first span, so that none of its time at the end goes to loading. */
async function scene(drain) {
  const proxy = await startProxy(server.url, ['--dimensional', '--drain', drain]);
  const path = `/${++scenes}/`;
  const exchange = async (body, headers, rest = '') => ({
    client: send(proxy.url, path + rest, body, { headers }),
    ...(await puppet.next(path)),
  });
  (await exchange(callOf(0, 'first'))).response.writeHead(200, JSON_TYPE).end(JSON.stringify(replyOf(0)));
  await proxy.calls(1);
  return {
    proxy,
    path,
    exchange,
    outcomes: async () => (await proxy.calls()).slice(1).map(outcomeOf),
    /** Sends the signal, and waits until the port is free. */
    beginDraining: async () => {
      proxy.child.kill();
      await until(() =>
        send(proxy.url, 'http://no.test/').response.then(
          () => false,
          ({ code }) => code === 'ECONNREFUSED',
        ),
      );
    },
  };
}

describe.concurrent('after SIGTERM, proxy', () => {
  test('lets a call finish and a slow client take its reply, but does not wait for streams that only listen', async () => {
    const { proxy, exchange, outcomes, beginDraining } = await scene('600');
    const listening = [
      await exchange(undefined, { accept: 'text/event-stream' }),
      await exchange({ id: 9, method: 'subscriptions/listen' }, { 'mcp-method': 'subscriptions/listen' }),
    ];
    for (const { response } of listening) response.writeHead(200, EVENT_STREAM).flushHeaders();
    const { client, response } = await exchange(callOf(1, 'write'), { connection: 'keep-alive' });
    await beginDraining();
    const reply = JSON.stringify(replyOf(1, 'x'.repeat(2e6)));
    response.writeHead(200, JSON_TYPE).end(reply);
    const incoming = (await client.response).pause();
    await sleep(200);
    incoming.resume();
    const { body, headers } = await client.whole();
    expect([body.length, headers.connection]).toEqual([reply.length, 'close']);
    expect([await proxy.ended, await outcomes()]).toEqual(['SIGTERM', ['ok']]);
    expect(proxy.stderr()).not.toContain('mcp-spans:');
  });

  test('waits for a reply that is owed on the old SSE transport, and no longer', async () => {
    const { proxy, path, exchange, outcomes, beginDraining } = await scene('600');
    const stream = await exchange(undefined, { accept: 'text/event-stream' });
    stream.response.writeHead(200, EVENT_STREAM).write(`event: endpoint\ndata: ${path}messages?sessionId=1\n\n`);
    await until(() => stream.client.received().length);
    const post = await exchange(callOf(1, 'write'), {}, 'messages?sessionId=1');
    post.response.writeHead(202).end();
    await post.client.whole();
    await beginDraining();
    await sleep(200);
    stream.response.write(eventOf(replyOf(1)));
    expect((await stream.client.whole()).body.toString()).toContain(eventOf(replyOf(1)));
    expect([await proxy.ended, await outcomes()]).toEqual(['SIGTERM', ['ok']]);
  });

  test.each([
    ['its time is up', '0.2'],
    ['a second signal comes', '600'],
  ])('cuts a call once %s, says so, and gives it a span', async (_, drain) => {
    const { proxy, exchange, outcomes, beginDraining } = await scene(drain);
    const { response } = await exchange(callOf(1, 'endless'), { 'mcp-protocol-version': '2026-07-28' });
    const cut = once(response, 'close');
    await beginDraining();
    if (drain === '600') await sleep(200).then(() => proxy.child.kill('SIGINT'));
    await cut;
    expect([await proxy.ended, await outcomes()]).toEqual(['SIGTERM', ['connection_closed']]);
    expect(proxy.stderr()).toContain('stopped with 1 request unanswered');
  });
});
