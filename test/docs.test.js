import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { OUTCOMES } from '../dist/methods/outcome.js';
import { ATTR } from '../dist/telemetry/attributes.js';
import { securityPage } from '../docs/generate-rules.js';

const read = (file) => readFileSync(file, 'utf8');
const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync('docs')
    .filter((file) => file.endsWith('.md'))
    .map((file) => `docs/${file}`),
];

test('the rules in security.md are current; `npm run generate` renews them', async () => {
  expect(read('docs/security.md')).toBe(await securityPage());
});

test('the attribute reference has every attribute and outcome', () => {
  const page = read('docs/attributes.md');
  expect([...Object.values(ATTR), ...OUTCOMES].filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});

test.each(PAGES)('the files that %s links to exist', (page) => {
  const targets = [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) =>
    join(dirname(page), target),
  );
  expect(targets.filter((target) => !existsSync(target))).toEqual([]);
});
