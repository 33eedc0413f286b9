import { expect, test } from 'vitest';
import { falseAlarms } from '../report/simulated-traffic.js';

test.each([
  [100, 400],
  [500, 200],
])('equal traffic of %i sessions a side raises a false alarm in under one in twenty of %i runs', (sessions, runs) => {
  const alarmed = Array.from({ length: runs }, (_, seed) => falseAlarms(seed, sessions)).filter(
    ({ length }) => length > 0,
  );
  console.log(`${alarmed.length} of ${runs} runs`);
  expect(alarmed.length / runs).toBeLessThan(0.05);
});
