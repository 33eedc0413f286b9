import { request } from 'node:http';
import { expect, test } from 'vitest';
import { afterFile, pingOnce, receiverForTest } from '../../pipeline/child.js';
import { listen } from '../../support/receiver.js';

const { NODE_24 } = process.env;

test.skipIf(!NODE_24).each([
  [{ NODE_USE_ENV_PROXY: '1' }, 'egress'],
  [{ NODE_OPTIONS: '--use-env-proxy' }, 'egress'],
  [{ NODE_USE_ENV_PROXY: '1', NO_PROXY: '127.0.0.1' }, undefined],
  [{}, undefined],
])('on Node 24 with HTTP_PROXY and %o, export goes via %s', async (env, via) => {
  const receiver = await receiverForTest();
  const proxy = await listen((incoming, response) => {
    const options = { method: incoming.method, headers: { ...incoming.headers, via: 'egress' } };
    const onward = request(receiver.url + new URL(incoming.url).pathname, options, (answer) => answer.pipe(response));
    incoming.pipe(onward);
  });
  afterFile(proxy.close);
  await pingOnce({ ...receiver.env, HTTP_PROXY: proxy.url, ...env }, undefined, NODE_24);
  expect(receiver.calls()).toHaveLength(1);
  expect(new Set(receiver.requests.map(({ headers }) => headers.via))).toEqual(new Set([via]));
});
