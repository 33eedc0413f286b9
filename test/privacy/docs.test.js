import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { rulesPage } from '../../docs/generate-rules.js';

test('the published rules are current; `npm run generate` renews them', async () => {
  expect(readFileSync('docs/reference/rules.md', 'utf8')).toBe(await rulesPage());
});
