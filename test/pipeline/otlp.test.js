import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { until } from '../support/receiver.js';
import { droppedIn } from './child.js';
import { open, scriptedReceiver } from './in-process.js';

const isJson = ({ headers }) => headers['content-type'] === 'application/json';
const countOne = (pipeline) => pipeline.meter.createCounter('things').add(1);
const SPANS_ONLY = { OTEL_METRICS_EXPORTER: 'none' };

async function sendTo(answer, { spans = 3, env, ...shape } = {}) {
  const receiver = await scriptedReceiver(answer);
  // On a busy machine, the usual delay would pass between two spans and part them.
  const pipeline = open({ ...receiver.env, ...SPANS_ONLY, OTEL_BSP_SCHEDULE_DELAY: '60000', ...env });
  pipeline.spans(spans, shape);
  await pipeline.flush();
  return Object.assign(receiver, { pipeline });
}

describe.concurrent('a receiver that', () => {
  test.each([400, 415])('refuses JSON with %i is sent protobuf from then on, and misses nothing', async (status) => {
    const receiver = await scriptedReceiver((got, response) => isJson(got) && response.writeHead(status).end());
    const pipeline = open(receiver.env);
    for (const name of ['first', 'second']) {
      pipeline.spans(1, { name });
      countOne(pipeline);
      await pipeline.flush();
    }
    expect(receiver.seen.filter(isJson)).toHaveLength(2);
    const words = receiver.taken.flatMap(({ body }) => body.toString().match(/first|second|things/g));
    expect(words.toSorted((a, b) => a.localeCompare(b))).toEqual(['first', 'second', 'things', 'things']);
    expect(receiver.lines()).toEqual([]);
  });

  test('refuses JSON is not sent protobuf if JSON was asked for', async () => {
    const env = { OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json' };
    const receiver = await sendTo((_, response) => response.writeHead(415).end(), { env });
    expect(receiver.seen.map(isJson)).toEqual([true]);
    expect(receiver.lines()).toEqual([expect.stringMatching(/dropped 3 spans.*HTTP 415/)]);
  });

  test('takes only JSON and refuses some spans with 400 stays on JSON, and both its answers are shown', async () => {
    const answer = (got, response) =>
      isJson(got) ? got.body.includes('bad') && response.writeHead(400).end('too old') : response.writeHead(415).end();
    const receiver = await sendTo(answer, { name: 'bad' });
    for (const name of ['good', 'bad']) {
      receiver.pipeline.spans(1, { name });
      await receiver.pipeline.flush();
    }
    expect(receiver.seen.map(isJson)).toEqual([true, false, true, true]);
    expect(receiver.names()).toEqual(['good']);
    expect(receiver.lines()).toEqual([expect.stringContaining('(HTTP 400: too old; as protobuf, HTTP 415)')]);
  });

  test('refuses JSON with 400, and then is busy, misses nothing', async () => {
    const receiver = await sendTo(
      (got, response, number) => (isJson(got) || number === 2) && response.writeHead(isJson(got) ? 400 : 503).end(),
    );
    expect(receiver.taken.map(({ body }) => body.toString().match(/work/g).length)).toEqual([3]);
  });

  test('refuses with words has them shown, and for metrics only once', async () => {
    const receiver = await scriptedReceiver((_, response, number) => response.writeHead(403).end(`no plan ${number}`));
    const pipeline = open(receiver.env);
    pipeline.spans(1);
    await pipeline.flush();
    countOne(pipeline);
    await pipeline.flush();
    await pipeline.shutdown();
    expect(receiver.lines()).toEqual([
      expect.stringMatching(/dropped 1 span .*\(HTTP 403: no plan 1\)$/),
      expect.stringMatching(/cannot export metrics .*HTTP 403.*no plan 2/),
    ]);
  });

  test.each([
    ['seconds', () => '1'],
    ['a date', () => new Date(Date.now() + 2_400).toUTCString()],
  ])('gives Retry-After as %s is left alone for that long', async (_, retryAfter) => {
    const receiver = await sendTo(
      (_got, response, number) => number === 1 && response.writeHead(429, { 'retry-after': retryAfter() }).end(),
    );
    expect(receiver.seen[1].atMs - receiver.seen[0].atMs).toBeGreaterThan(900);
    expect(receiver.names()).toHaveLength(3);
  });

  test('rejects a part, in an answer of several chunks, has that part counted and its reason shown', async () => {
    const receiver = await sendTo(async (_, response) => {
      response.write('{"partialSuccess":{"errorMessage":"too\\nold",');
      await sleep(30);
      return response.end('"rejectedSpans":"2"}}');
    });
    await receiver.pipeline.shutdown();
    expect(receiver.lines()).toEqual([expect.stringMatching(/dropped 2 spans .*\(partial success: too old\)$/)]);
  });

  test('rejects a part in protobuf has it counted too', async () => {
    const oneRejected = Buffer.from([0x0a, 0x02, 0x08, 0x01]);
    const env = { OTEL_EXPORTER_OTLP_PROTOCOL: 'http/protobuf' };
    const receiver = await sendTo((_, response) => response.end(oneRejected), { env });
    expect(receiver.lines()).toEqual([expect.stringMatching(/dropped 1 span .*partial success/)]);
  });

  test('only warns has that shown once, with no loss', async () => {
    const receiver = await sendTo((_, response) => response.end('{"partialSuccess":{"errorMessage":"near quota"}}'));
    receiver.pipeline.spans(1);
    await receiver.pipeline.shutdown();
    expect(receiver.lines()).toEqual([expect.stringMatching(/took all spans.*near quota/)]);
  });

  test('rejects some metrics has that said', async () => {
    const receiver = await scriptedReceiver((_, response) =>
      response.end('{"partialSuccess":{"rejectedDataPoints":1,"errorMessage":"delta only"}}'),
    );
    const pipeline = open(receiver.env);
    countOne(pipeline);
    await pipeline.flush();
    expect(receiver.lines()).toEqual([expect.stringMatching(/rejected some metrics.*delta only/)]);
  });

  test.each([
    ['text/html', '<p>Sign in</p>', 1],
    ['text/plain', '\n<!DOCTYPE html><title>Sign in</title>', 1],
    ['text/html', 'Accepted', 0],
  ])('answers 200 with %s %j gives %i lines', async (type, body, lines) => {
    const receiver = await sendTo((_, response) => response.writeHead(200, { 'content-type': type }).end(body));
    expect(receiver.lines()).toEqual(Array(lines).fill(expect.stringMatching(/dropped 3 spans.*HTML page/)));
  });

  test('answers 413 gets smaller requests, and loses only a span that is too large alone', async () => {
    const receiver = await sendTo(({ body }, response) => body.length > 30_000 && response.writeHead(413).end(), {
      spans: 100,
      kilobytes: 2,
    });
    expect(receiver.lines()).toEqual([]);
    receiver.pipeline.spans(1, { kilobytes: 40 });
    receiver.pipeline.spans(5);
    await receiver.pipeline.shutdown();
    expect(receiver.names()).toHaveLength(105);
    expect(receiver.lines()).toEqual([expect.stringMatching(/dropped 1 span .*HTTP 413/)]);
  });

  test.each([301, 307, 308])('redirects with %i within its origin is followed', async (status) => {
    const receiver = await sendTo(
      ({ path }, response) => path !== '/moved' && response.writeHead(status, { location: '/moved' }).end(),
    );
    expect(receiver.names()).toHaveLength(3);
  });

  test('redirects to another origin has it named, and nothing goes there', async () => {
    const other = await scriptedReceiver(() => {});
    const location = `${other.url}/v1/traces?key=secret`;
    const receiver = await sendTo((_, response) => response.writeHead(307, { location }).end());
    expect(other.seen).toEqual([]);
    expect(receiver.lines()).toEqual([expect.stringContaining(`a redirect to ${other.url}, which is not followed`)]);
  });

  test('redirects in a circle is given up', async () => {
    const receiver = await sendTo((_, response) => response.writeHead(307, { location: '/again' }).end());
    expect(droppedIn(receiver.lines())).toBe(3);
  });

  test('always resets on one span gets all the others, and that one is counted', async () => {
    const receiver = await scriptedReceiver(({ body }, response) => body.includes('poison') && response.destroy());
    const pipeline = open({ ...receiver.env, ...SPANS_ONLY, OTEL_BSP_SCHEDULE_DELAY: '20' });
    pipeline.spans(40);
    pipeline.spans(1, { name: 'poison' });
    let sent = 40;
    // It is given up while the program runs, once enough else has arrived to show that the receiver is up.
    while (!receiver.lines().some((line) => line.includes('dropped'))) {
      pipeline.spans(5);
      sent += 5;
      await until(() => receiver.names().length === sent);
      await sleep(60);
    }
    await pipeline.shutdown();
    expect(receiver.names()).toHaveLength(sent);
    expect(droppedIn(receiver.lines())).toBe(1);
  });

  test('closes a resting connection as it is used again is sent the spans on a new one, with no line', async () => {
    const used = new WeakSet();
    const resetsIfUsed = (_got, response) =>
      used.has(response.socket) ? response.destroy() : !used.add(response.socket);
    const receiver = await sendTo(resetsIfUsed, { spans: 1 });
    receiver.pipeline.spans(1);
    await receiver.pipeline.flush();
    expect([receiver.seen.length, receiver.names().length, receiver.lines()]).toEqual([3, 2, []]);
  });

  test('resets everything for a while loses nothing', async () => {
    const receiver = await sendTo((_, response, number) => number < 9 && response.destroy(), { spans: 20 });
    await until(() => receiver.names().length === 20);
    await receiver.pipeline.shutdown();
    expect(receiver.lines().join()).not.toContain('dropped');
  });

  test('is slow gets what has gathered in few requests', async () => {
    const { promise, resolve } = withResolvers();
    const receiver = await scriptedReceiver(() => promise);
    const pipeline = open({ ...receiver.env, ...SPANS_ONLY, OTEL_BSP_SCHEDULE_DELAY: '0' });
    pipeline.spans(300);
    await until(() => receiver.seen.length === 2);
    await sleep(300);
    resolve();
    await until(() => receiver.names().length === 300);
    expect(receiver.taken.length).toBeLessThan(10);
  });

  test('takes two seconds is waited for by a flush', async () => {
    expect((await sendTo(() => sleep(2_000))).names()).toHaveLength(3);
  });

  test('is silent is asked again after the timeout, and with a timeout of 0 is waited for', async () => {
    const slowAtFirst = (_got, _response, number) => number === 1 && sleep(600);
    const [limited, unlimited] = await Promise.all(
      ['200', '0'].map((ms) => sendTo(slowAtFirst, { spans: 1, env: { OTEL_EXPORTER_OTLP_TIMEOUT: ms } })),
    );
    expect(limited.seen.length).toBeGreaterThan(1);
    expect([unlimited.seen.length, unlimited.pipeline.atStart, unlimited.lines()]).toEqual([1, [], []]);
  });

  test('is silent is given up by a hurried shutdown, which ends a patient one too', async () => {
    const receiver = await scriptedReceiver(() => new Promise(() => {}));
    const pipeline = open({ ...receiver.env, ...SPANS_ONLY });
    pipeline.spans(2);
    const wait = { withinMs: 600_000, patienceMs: 600_000, tries: 99, isLast: true };
    await Promise.all([pipeline.shutdown(wait), pipeline.shutdown({ ...wait, withinMs: 50 })]);
    expect(receiver.lines()).toEqual([expect.stringContaining('dropped 2 spans')]);
  });

  test('is busy at the end is sent the last metrics again', async () => {
    const receiver = await scriptedReceiver((_, response, number) => number === 1 && response.writeHead(503).end());
    const pipeline = open(receiver.env);
    countOne(pipeline);
    await pipeline.shutdown();
    expect(receiver.taken.map(({ path }) => path)).toEqual(['/v1/metrics']);
  });
});

test('requests name this package, and hold at most 1 MB', async () => {
  const receiver = await scriptedReceiver(() => {});
  const pipeline = open(receiver.env);
  pipeline.spans(40, { kilobytes: 100 });
  const sizes = pipeline.meter.createHistogram('sizes', { advice: { explicitBucketBoundaries: [1, 2, 3] } });
  for (let tool = 0; tool < 1_900; tool++) sizes.record(1, { tool: String(tool).padStart(600, 'x') });
  await pipeline.flush();
  const bodies = (path) => receiver.taken.filter((got) => got.path === path).map(({ body }) => body);
  expect(
    bodies('/v1/traces')
      .join()
      .match(/"name":"work"/g),
  ).toHaveLength(40);
  expect(Buffer.concat(bodies('/v1/traces')).length).toBeGreaterThan(4e6);
  expect(
    bodies('/v1/metrics')
      .join()
      .match(/bucketCounts/g),
  ).toHaveLength(1_900);
  expect(Math.max(...receiver.taken.map(({ body }) => body.length))).toBeLessThanOrEqual(1e6);
  expect(receiver.taken[0].headers['user-agent']).toMatch(/^mcp-spans\/\d/);
});

test('behind a receiver, a call is held briefly while nothing arrives, and not at all once it has stalled', async () => {
  const { promise, resolve } = withResolvers();
  const receiver = await scriptedReceiver(() => promise);
  const pipeline = open({ ...receiver.env, ...SPANS_ONLY });
  expect(pipeline.roomForSpans()).toBeUndefined();
  pipeline.spans(90, { kilobytes: 100 });
  pipeline.send();
  await expect(pipeline.roomForSpans()).resolves.toBeUndefined();
  await until(() => pipeline.roomForSpans() === undefined);
  expect(receiver.taken).toEqual([]);
  resolve();
  await pipeline.flush();
  expect(receiver.names()).toHaveLength(90);
});

function withResolvers() {
  let resolve;
  return { promise: new Promise((given) => (resolve = given)), resolve };
}
