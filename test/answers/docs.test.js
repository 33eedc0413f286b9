import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SDK_WORDING } from '../../dist/answers/wording/sdks.js';
import { REASONS } from '../../dist/methods/outcome.js';

test.each([
  ['docs/failures.md', 'reason', REASONS.map((reason) => `\`${reason}\``)],
  ['docs/reference/verdicts.md', 'SDK', Object.keys(SDK_WORDING)],
])('%s has a row for every %s', (file, _, rows) => {
  const page = readFileSync(file, 'utf8');
  expect(rows.filter((row) => !page.includes(`\n| ${row} `))).toEqual([]);
});
