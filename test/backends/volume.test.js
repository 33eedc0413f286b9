import { expect, onTestFinished, test } from 'vitest';
import { ATTR } from '../../dist/telemetry/attributes.js';
import { searchTraces } from './jaeger-queries.js';
import { connectToStdioShop } from './run-app.js';
import { useStack } from './stack.js';

const stack = useStack();

const CALLS = 2000;
const AT_ONCE = 20;
/** The cap is 4,096 bytes, and the cut falls between two values. */
const FULL_BODY_BYTES = 3900;
/** Nothing in it is masked, and it is twice what a body may hold. */
const ROWS = Array.from({ length: 20 }, () => Array.from({ length: 20 }, (_, index) => `shelf/row/item_${index}.txt`));

test('2,000 calls with two full bodies each all arrive', async () => {
  const client = await connectToStdioShop({
    OTEL_SERVICE_NAME: 'busy',
    OTEL_EXPORTER_OTLP_ENDPOINT: stack.collector.otlpHttpUrl,
  });
  onTestFinished(() => client.close());
  const call = (number) => client.callTool({ name: 'echo', arguments: { rows: [number, ...ROWS] } });
  for (let first = 0; first < CALLS; first += AT_ONCE) {
    await Promise.all(Array.from({ length: AT_ONCE }, (_, index) => call(first + index)));
  }

  let traces;
  const search = async () => (traces = await searchTraces(stack.jaeger, 'busy', { [ATTR.tool]: 'echo' })).length;
  await expect.poll(search, { interval: 2000, timeout: 90_000 }).toBe(CALLS);

  const bodies = (name) => traces.map(({ spans }) => spans[0].tags.find(({ key }) => key === name).value);
  expect(new Set(bodies(ATTR.arguments).map((body) => JSON.parse(body).rows[0])).size).toBe(CALLS);
  for (const body of [...bodies(ATTR.arguments), ...bodies(ATTR.result)]) {
    expect(body.length).toBeGreaterThan(FULL_BODY_BYTES);
    expect(() => JSON.parse(body)).not.toThrow();
  }
});
