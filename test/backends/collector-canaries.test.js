import { expect, test } from 'vitest';
import { sampleKey } from '../../dist/privacy/examples/value-examples.js';
import { runApp } from './run-app.js';
import { arrived, useStack } from './stack.js';

const stack = useStack();

const CANARIES = {
  toolName: 'odile.marlowe@example.com',
  thrown: 'no account for Quentin Abernathy',
  spanName: '4111 1111 1111 1111',
  body: 'Wilhelmina',
  header: 'swordfish-header',
  array: 'second.recipient@example.org',
  attribute: `gh${'p'}_${sampleKey(36)}`,
  eventName: '+44 7700 900123',
  eventAttribute: 'swordfish-event',
  status: 'declined for Thaddeus',
  link: '219-09-9999',
  traceState: 'swordfish-state',
  commandLine: 'swordfish-flag',
};

/** The agent, the hand-made span, and both sides of three messages on each of two connections. */
const SPAN_COUNT = 2 + 2 * 3 * 2;

async function leaksThrough(endpoint, protocol) {
  const earlier = stack.tap.requests.length;
  const env = {
    CANARIES: JSON.stringify(CANARIES),
    OTEL_EXPORTER_OTLP_ENDPOINT: endpoint,
    OTEL_EXPORTER_OTLP_PROTOCOL: protocol,
    OTEL_NODE_RESOURCE_DETECTORS: 'env,process,host',
    OTEL_METRICS_EXPORTER: 'none',
    OTEL_LOGS_EXPORTER: 'none',
  };
  const traceId = await runApp('unprotected', env, ['--db-login', CANARIES.commandLine]);
  const spans = await arrived(stack.jaeger, traceId, SPAN_COUNT);
  const seen = JSON.stringify(spans) + Buffer.concat(stack.tap.requests.slice(earlier)).toString();
  return { spans, leaks: Object.keys(CANARIES).filter((place) => seen.includes(CANARIES[place])) };
}

test('without the Collector, every canary reaches Jaeger', async () => {
  const { leaks } = await leaksThrough(stack.tap.url, 'http/protobuf');
  expect(leaks).toEqual(Object.keys(CANARIES));
});

test.each(['http/protobuf', 'http/json', 'grpc'])('through the Collector over %s, none does', async (protocol) => {
  const { otlpGrpcUrl, otlpHttpUrl } = stack.collector;
  const { spans, leaks } = await leaksThrough(protocol === 'grpc' ? otlpGrpcUrl : otlpHttpUrl, protocol);
  expect(leaks).toEqual([]);
  expect(spans.filter(({ name }) => name === 'tools/call charge')).toHaveLength(2);
  expect(Object.values(CANARIES).filter((canary) => stack.collector.log().includes(canary))).toEqual([]);
});
