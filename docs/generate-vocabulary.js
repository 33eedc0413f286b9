// Writes reference/vocabulary.md from the list in the source: npm run generate
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { NAMESAKES, VOCABULARY } from '../dist/answers/outline/vocabulary.js';

const PAGE = fileURLToPath(new URL('reference/vocabulary.md', import.meta.url));
const PLACE = /(?<=<!-- vocabulary -->)[^]*(?=<!-- \/vocabulary -->)/;

const listed = (words) => [...words].sort(new Intl.Collator('en').compare).join(', ');

export function vocabularyPage() {
  const groups = Object.entries(VOCABULARY).map(([name, words]) => `- **${name}** (${words.size}): ${listed(words)}`);
  const namesakes = `These can be names too. With a capital they stay only where they start a phrase: ${listed(NAMESAKES)}.`;
  return readFileSync(PAGE, 'utf8').replace(PLACE, () => `\n\n${groups.join('\n')}\n\n${namesakes}\n\n`);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(PAGE, vocabularyPage());
