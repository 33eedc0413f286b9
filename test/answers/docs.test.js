import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SDK_WORDING } from '../../dist/answers/wording/sdks.js';
import { REASONS } from '../../dist/methods/outcome.js';

const page = readFileSync('docs/failures.md', 'utf8');

test('the page has a row for every reason and every SDK', () => {
  const rows = [...REASONS.map((reason) => `\`${reason}\``), ...Object.keys(SDK_WORDING)];
  expect(rows.filter((row) => !page.includes(`\n| ${row} `))).toEqual([]);
});
