// Writes the rule tables of security.md from the rule table in the source: npm run generate
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { FIELD_RULES, VALUE_RULES } from '../dist/privacy/rules.js';

const PAGE = fileURLToPath(new URL('security.md', import.meta.url));
const PLACES = { whole: 'The whole name', end: 'Its end', anywhere: 'Any word' };

const code = (texts) => texts.map((text) => `\`${text}\``).join(', ');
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
  const fields = FIELD_RULES.map(({ name, description, place, examples }) => [
    name,
    description,
    PLACES[place],
    code(examples.match),
    code(examples.other),
  ]);
  return [
    '### By value\n\nThese are masked in place, in any string or key.',
    table(['Rule', 'Matches', 'Becomes', 'Spares, for example'], ...values),
    '### By field name\n\nA name is split into words in any case style, and a plural counts. The first rule that matches decides.',
    table(['Rule', 'Effect', 'Looks at', 'Matches', 'Does not match'], ...fields),
    '<details><summary>Every term of the field rules</summary>',
    FIELD_RULES.map(({ name, terms }) => `- **${name}**: ${terms.join(', ')}`).join('\n'),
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
