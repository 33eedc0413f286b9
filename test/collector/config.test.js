import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { collectorConfig } from '../../dist/collector/config.js';

test('collector-config.yaml is what the rule table generates', () => {
  const shipped = readFileSync(new URL('../../collector-config.yaml', import.meta.url), 'utf8');
  expect(shipped, 'stale: run npm run generate').toBe(collectorConfig());
});
