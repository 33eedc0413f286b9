import { expect, test } from 'vitest';
import { findingsOnHealthyTraffic } from '../report/simulated-traffic.js';

test.each([
  [3, 300],
  [30, 200],
  [300, 50],
  [3000, 4],
])('healthy traffic of %i sessions raises a finding in under one in fifty of %i runs', (sessions, runs) => {
  const raised = Array.from({ length: runs }, (_, seed) => findingsOnHealthyTraffic(seed, sessions)).filter(
    ({ length }) => length > 0,
  );
  console.log(
    `${raised.length} of ${runs} runs`,
    raised.flat().map(({ message }) => message),
  );
  expect(raised.length / runs).toBeLessThan(0.02);
});
