import { expect, test } from 'vitest';
import { json, reportOf } from '../report/command.js';
import { serve, tempo } from '../report/mock-backends.js';
import { calls, T0 } from '../report/spans.js';

const NOW = Math.floor((Date.now() - T0) / 1000) * 1000;

test.each([
  ['spread over an hour', (n) => ({ at: NOW - 7_200_000 + n * 1700 })],
  ['all in one second', (n) => ({ at: NOW - 7_200_000 + n / 3, ms: 1 })],
  ['that each last an hour', (n) => ({ at: NOW - 7_200_000 + n, ms: 3_600_000 })],
  ['of the last minute', (n) => ({ at: Date.now() - T0 - 50_000 + n })],
])('Tempo gives more traces than a search returns, %s', async (_, options) => {
  const { url, requests } = await serve(tempo(calls(2100, options)));
  expect(await json(['report', url, '--since', '1d'])).toMatchObject({
    totals: { calls: 2100 },
    input: { duplicate_spans: 0 },
  });
  expect(requests.length).toBeLessThan(2200);
});

test('more interleaved sessions than the live classifier remembers', async () => {
  const sessions = 10_001;
  const spans = calls(2 * sessions, (n) => ({ at: n, session: `s${n % sessions}`, args: String(n) }));
  expect((await reportOf(spans)).totals.reworded).toBe(sessions);
});
