// Writes reference/rules.md from the rule table in the source: npm run generate
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { FIELD_EXAMPLES } from '../dist/privacy/examples/field-examples.js';
import { VALUE_EXAMPLES } from '../dist/privacy/examples/value-examples.js';
import { termsIn } from '../dist/privacy/fields/field-kinds.js';
import { FIELD_RULES, VALUE_RULES } from '../dist/privacy/rules.js';

const PAGE = fileURLToPath(new URL('reference/rules.md', import.meta.url));
const PLACES = {
  whole: 'The whole name',
  start: 'First word',
  end: 'Last words',
  anywhere: 'Any word',
  ending: 'Last letters',
  inside: 'Any letters',
};

const code = (texts) => texts.map((text) => `\`${text}\``).join(', ');
const listed = ([place, terms]) => `${PLACES[place]}: ${termsIn(terms).join(', ').replaceAll('_', ' ')}.`;
const table = (...rows) =>
  rows
    .toSpliced(
      1,
      0,
      rows[0].map(() => '-'),
    )
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');

export async function rulesPage() {
  const values = VALUE_RULES.map(({ name, marker }) => {
    const { description, kept } = VALUE_EXAMPLES[name];
    return [name, description, code([marker]), code(kept)];
  });
  const fields = FIELD_RULES.map(({ name }) => {
    const { description, match, other } = FIELD_EXAMPLES[name];
    return [name, description, code(match), code(other)];
  });
  const page = [
    '# The redaction rules',
    '`npm run generate` writes this page from the rule table. [Scrubbing in detail](scrubbing.md) has the cases that go by context.',
    '## By value\n\nThese are masked in place, in any string or key.',
    table(['Rule', 'Matches', 'Becomes', 'Spares, for example'], ...values),
    '## By field name\n\nA name is split into words in any case style, and a plural counts. The first rule that matches decides.',
    table(['Rule', 'Effect', 'Matches', 'Does not match'], ...fields),
    '## Every term of the field rules',
    FIELD_RULES.map(({ name, terms }) => `- **${name}**. ${Object.entries(terms).map(listed).join(' ')}`).join('\n'),
  ].join('\n\n');
  return format(page, { ...(await resolveConfig(PAGE)), filepath: PAGE });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(PAGE, await rulesPage());
