// Writes the rule tables of security.md from the rule table in the source: npm run generate
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { termsIn } from '../dist/privacy/fields/field-kinds.js';
import { FIELD_RULES, VALUE_RULES } from '../dist/privacy/rules.js';

const PAGE = fileURLToPath(new URL('security.md', import.meta.url));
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

function tables() {
  const values = VALUE_RULES.map((rule) => [
    rule.name,
    rule.description,
    code([rule.marker]),
    code(rule.examples().kept),
  ]);
  const fields = FIELD_RULES.map(({ name, description, examples }) => [
    name,
    description,
    code(examples.match),
    code(examples.other),
  ]);
  return [
    '### By value\n\nThese are masked in place, in any string or key.',
    table(['Rule', 'Matches', 'Becomes', 'Spares, for example'], ...values),
    '### By field name\n\nA name is split into words in any case style, and a plural counts. The first rule that matches decides.',
    table(['Rule', 'Effect', 'Matches', 'Does not match'], ...fields),
    '<details><summary>Every term of the field rules</summary>',
    FIELD_RULES.map(({ name, terms }) => `- **${name}**. ${Object.entries(terms).map(listed).join(' ')}`).join('\n'),
    '</details>',
  ].join('\n\n');
}

export async function securityPage() {
  const page = readFileSync(PAGE, 'utf8').replace(
    /(?<=<!-- rules -->)[^]*(?=<!-- \/rules -->)/,
    () => `\n\n${tables()}\n\n`,
  );
  return format(page, { ...(await resolveConfig(PAGE)), filepath: PAGE });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(PAGE, await securityPage());
