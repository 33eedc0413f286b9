import type { FieldKind, FieldRule } from '../privacy/fields/field-kinds.js';
import { MARKER } from '../privacy/markers.js';
import { HEALTH_WORD } from '../privacy/people/health-words.js';
import { TITLE } from '../privacy/people/names.js';
import { FIELD_RULES, VALUE_RULES } from '../privacy/rules.js';
import { fieldPattern, unmistakableTerms } from './field-patterns.js';
import { SCRUBBED, SIGN } from './transforms.js';
import { indent, listItem, quotePattern } from './yaml.js';

interface Pattern {
  readonly comment: string;
  readonly pattern: string;
}

/** What becomes of an attribute with a name of some kind: the marker that replaces it, unless its value is spared. */
interface Treatment {
  readonly marker: string;
  readonly spare?: Pattern;
}

const SECRET: Treatment = { marker: MARKER.secret };
const REDACTED: Treatment = { marker: MARKER.redacted };
const UNLESS_COUNT: Treatment = { ...SECRET, spare: { comment: 'A count stays.', pattern: '^\\d{1,9}$' } };
const UNLESS_IDENTIFIER: Treatment = {
  ...REDACTED,
  spare: {
    comment: 'An identifier or a status code stays; a capitalised word or several words may be a name.',
    pattern: '^(?:[a-z_@./][\\w@./:+-]*|[A-Z][A-Z_]*|[A-Z][a-zA-Z]*[\\d_./-][\\w./-]*|-\\d{1,5}|\\d{1,3})$',
  },
};

const UNLESS_ID: Treatment = {
  ...REDACTED,
  spare: {
    comment: 'An id stays; letters with a few digits after them may be a login.',
    pattern: '^(?:\\d{1,9}|[A-Za-z]{1,4}[_-]\\w*\\d\\w*|[A-Z]\\w?\\d\\w*|[\\da-f-]{24,36}|me|true|false)$',
  },
};

/** Kinds without a treatment are left to the value rules. */
const TREATMENTS: Readonly<Record<FieldKind, Treatment | undefined>> = {
  secret: SECRET,
  key: SECRET,
  personal: REDACTED,
  confidential: REDACTED,
  confidentialLabel: REDACTED,
  prose: REDACTED,
  withinProse: REDACTED,
  mostlySecret: SECRET,
  error: UNLESS_IDENTIFIER,
  person: UNLESS_ID,
  personId: undefined,
  id: undefined,
  label: undefined,
  command: undefined,
  filter: undefined,
  tokens: UNLESS_COUNT,
  name: UNLESS_IDENTIFIER,
  party: UNLESS_IDENTIFIER,
  code: UNLESS_IDENTIFIER,
  digest: undefined,
  version: undefined,
  descriptor: undefined,
  neutral: undefined,
};

const SECRET_WORDS = FIELD_RULES.filter(({ kind }) => kind === 'secret').flatMap(unmistakableTerms);

/** Where the library reads the text to decide, the Collector cannot, so it removes more. */
const UNREADABLE: readonly Pattern[] = [
  { comment: 'A map, or text that holds a JSON object: all of it.', pattern: '(?s)^.*\\{\\s*\\\\*["\'].*' },
  { comment: 'A list with an escaped character, which could hide a match: all of it.', pattern: '(?s)^\\[.*\\\\.*' },
  { comment: 'Padded base64, which is also how bytes are read: all of it.', pattern: '^[A-Za-z0-9+/]+={1,2}$' },
  { comment: 'Five words in a row: all of it.', pattern: "(?s)^.*\\pL\\pP?\\s+(?:[\\pL\\pM'’-]+\\pP?\\s+){3}\\pL.*" },
  {
    comment: 'A sentence in a script without spaces: all of it.',
    pattern: '(?s)^.*[\\p{Han}\\p{Hiragana}\\p{Katakana}\\p{Thai}\\p{Lao}\\p{Khmer}\\p{Myanmar}ー、，]{8}.*',
  },
  {
    comment: 'Six or more digits of another script, which no rule below would see.',
    pattern: '(?:[^\\P{Nd}0-9][\\pZ\\pP]?){6,}',
  },
];
/** The library tells most names by a list of common words, which is too long for a pattern. */
const PEOPLE: readonly Pattern[] = [
  { comment: 'A name after a title.', pattern: `\\b${TITLE}\\.?(?:[ _]\\p{Lu}[\\pL.'’-]*)+` },
  { comment: 'A word for an illness or a drug.', pattern: `(?i)${HEALTH_WORD.source}` },
];
const LABELLED: readonly Pattern[] = [
  {
    comment: 'What follows `name=` (so also a URL’s query), `name: ` or `--flag`.',
    pattern: '(?s)(?:=|: |--\\w[\\w-]*(?: |",")).+',
  },
  { comment: 'What follows `password:` and the like.', pattern: `(?is)(?:${SECRET_WORDS.join('|')})(?::| is ).+` },
];
const NOT_SENSITIVE: Pattern = {
  comment: 'A whole value that is a UUID, or a number too short for a card.',
  pattern: '^(?:[\\da-f]{8}(?:-[\\da-f]{4}){3}-[\\da-f]{12}|-?(?:0|[1-9]\\d{0,11})(?:\\.\\d+)?)$',
};
const ALREADY_SECRET: Pattern = { comment: 'An earlier step’s marker stays.', pattern: '^\\[secret\\]$' };

const commented = ({ comment, pattern }: Pattern): string => `# ${comment}\n${listItem(quotePattern(pattern))}`;
const list = (key: string, items: readonly string[]): string => `${key}:\n${indent(2, items.join('\n'))}`;
const idOf = (rule: FieldRule): string => rule.name.replace(/\W+/g, '_');

export interface Processor {
  readonly id: string;
  readonly settings: string;
}

function processor(name: string, marker: string, lists: readonly string[]): Processor {
  const settings = ['allow_all_keys: true', 'redact_all_types: true', `masking_string: '${marker}'`, ...lists];
  return { id: `redaction/${name}`, settings: settings.join('\n') };
}

export function valueProcessor(): Processor {
  const rules = VALUE_RULES.map(({ name, portable }) => ({ comment: `Rule: ${name}.`, pattern: portable }));
  return processor('values', MARKER.redacted, [
    `ignored_keys: [${SCRUBBED}]`,
    list('allowed_values', [commented(NOT_SENSITIVE)]),
    list('blocked_values', [...UNREADABLE, ...rules, ...PEOPLE, ...LABELLED].map(commented)),
  ]);
}

/** Neighbouring rules with one treatment. */
function runsOf(rules: readonly FieldRule[]): FieldRule[][] {
  const runs: FieldRule[][] = [];
  for (const rule of rules) {
    const run = runs.at(-1);
    if (run && TREATMENTS[run[0]!.kind] === TREATMENTS[rule.kind]) run.push(rule);
    else runs.push([rule]);
  }
  return runs;
}

/**
 * In the table the first rule that matches decides, but a processor has no order among its lists. So each run of rules
 * is a processor, which ignores the names that an earlier rule may have chosen to keep.
 */
export function fieldProcessors(): Processor[] {
  const written = new Set<FieldRule>();
  const item = (rule: FieldRule): string => {
    if (written.has(rule)) return listItem(`*${idOf(rule)}`);
    written.add(rule);
    return `# Rule: ${rule.name}.\n${listItem(`&${idOf(rule)}\n${quotePattern(fieldPattern(rule))}`)}`;
  };

  const processors: Processor[] = [];
  const decided: FieldRule[] = [];
  for (const run of runsOf(FIELD_RULES)) {
    const treatment = TREATMENTS[run[0]!.kind];
    if (treatment) {
      const spared = [treatment.spare, treatment.marker !== MARKER.secret && ALREADY_SECRET].filter((each) => !!each);
      const lists = [
        list('ignored_key_patterns', [listItem(`^${SIGN}`), ...decided.map(item)]),
        list('blocked_key_patterns', run.map(item)),
        ...(spared.length > 0 ? [list('allowed_values', spared.map(commented))] : []),
      ];
      processors.push(processor(idOf(run[0]!), treatment.marker, lists));
    }
    if (!treatment || treatment.spare) decided.push(...run);
  }
  return processors;
}
