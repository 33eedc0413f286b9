import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ATTR, SCOPE_NAME } from '../../dist/telemetry/attributes.js';
import { sendTrace } from './otlp.js';
import { startCollector, startJaeger } from './programs.js';
import { arrived } from './stack.js';

const BODY = JSON.stringify('x'.repeat(4094));
const FULL_SPAN = { scope: { name: SCOPE_NAME }, attributes: { [ATTR.arguments]: BODY, [ATTR.result]: BODY } };
const SPANS_PER_REQUEST = 100;

async function startWithJaegerDown(env) {
  const jaeger = await startJaeger();
  onTestFinished(jaeger.stop);
  const collector = await startCollector(jaeger.otlpHttpUrl, env);
  onTestFinished(collector.stop);
  await jaeger.halt();
  return { jaeger, collector };
}

async function sendRequests(collector, count) {
  const spans = Array.from({ length: SPANS_PER_REQUEST }, () => FULL_SPAN);
  const answers = [];
  while (answers.length < count) answers.push(await sendTrace(collector.otlpHttpUrl, spans));
  return answers;
}

test.each(['SIGTERM', 'SIGKILL'])('accepted spans outlive an outage of Jaeger and a %s', async (signal) => {
  const { jaeger, collector } = await startWithJaegerDown();
  const before = await sendRequests(collector, 10);
  await expect.poll(collector.log).toContain('Will retry');
  await collector.halt(signal);
  await collector.resume();
  const answers = [...before, ...(await sendRequests(collector, 10))];
  await jaeger.resume();

  for (const { traceId, status } of answers) {
    expect(status).toBe(200);
    await arrived(jaeger, traceId, SPANS_PER_REQUEST);
  }
});

test('a full queue refuses with a status that senders retry, and keeps what it accepted', async () => {
  const { jaeger, collector } = await startWithJaegerDown({ COLLECTOR_QUEUE_BYTES: 4_000_000 });
  const answers = await sendRequests(collector, 8);
  expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([200, 503]));
  await jaeger.resume();
  for (const { traceId } of answers.filter(({ status }) => status === 200)) {
    await arrived(jaeger, traceId, SPANS_PER_REQUEST);
  }
});

test('the queue on disk holds only redacted spans', async () => {
  const { collector } = await startWithJaegerDown();
  await sendTrace(collector.otlpHttpUrl, [{ name: 'queued-span', attributes: { password: 'swordfish' } }]);
  await collector.halt();
  const onDisk = readdirSync(collector.folder).map((file) => readFileSync(join(collector.folder, file), 'latin1'));
  expect(onDisk.some((text) => text.includes('queued-span'))).toBe(true);
  expect(onDisk.some((text) => text.includes('swordfish'))).toBe(false);
});
