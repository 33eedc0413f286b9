import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { securityPage } from '../../docs/generate-rules.js';

test('the rules in security.md are current; `npm run generate` renews them', async () => {
  expect(readFileSync('docs/security.md', 'utf8')).toBe(await securityPage());
});
