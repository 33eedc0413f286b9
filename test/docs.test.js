import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { OUTCOMES } from '../dist/methods/outcome.js';
import { ATTR } from '../dist/telemetry/attributes.js';
import { vocabularyPage } from '../docs/generate-vocabulary.js';

const read = (file) => readFileSync(file, 'utf8');
const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync('docs', { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.md'))
    .map((file) => `docs/${file}`),
];

test('the published vocabulary is current; `npm run generate` renews it', () => {
  expect(read('docs/reference/vocabulary.md')).toBe(vocabularyPage());
});

test('the attribute reference has every attribute and outcome', () => {
  const page = read('docs/attributes.md') + read('docs/reference/attributes.md');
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
