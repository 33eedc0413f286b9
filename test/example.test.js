import { expect, test } from 'vitest';
import { receiverForTest, run } from './pipeline/child.js';

test('the example prints one joined trace, the scrubbed bodies, a failure and the report', async () => {
  const demo = run(['examples/demo.js'], {});
  expect(await demo.exited).toEqual([0, null]);
  expect(demo.stdout).toMatch(/agent turn.*\n.*create_order.*client.*\n.*create_order.*server.*\n.*INSERT orders/);
  expect(demo.stdout).toMatch(/exported .*"email":"\[redacted\]","payment":"visa \[card\]"/);
  expect(demo.stdout).toMatch(
    /error_reason +not_found\n.*upstream_status +404\n.*outline +Request failed .* found for …\n/,
  );
  expect(demo.stdout).toMatch(/code\.file\.path +examples\/shop\/server\.js/);
  expect(demo.stdout).toMatch(/Tools never called\s+list_coupons/);
});

test('the example exports to OTEL_EXPORTER_OTLP_ENDPOINT when that is set', async () => {
  const receiver = await receiverForTest();
  const demo = run(['examples/demo.js'], receiver.env);
  expect(await demo.exited).toEqual([0, null]);
  expect(demo.stdout).toContain(receiver.calls()[0].traceId);
  expect(receiver.bytes()).not.toMatch(/ada@|4111 1111|neighbour|Marlowe/);
});
