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

/** The anchors that GitHub gives a page's headings. */
const anchorsIn = (page) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each(PAGES)('the files and headings that %s links to exist', (page) => {
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(target) || (anchor !== undefined && !anchorsIn(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
