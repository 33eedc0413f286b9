// The rows of wording, read from the source, where the comment after each holds its examples.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const FOLDER = 'src/answers/wording';
const TABLE = /^export const (?<name>\w+)/;
const SDK = /^ {2}'?(?<name>[^':]+)'?: \{$/;
const GROUP = /^ +(?<name>\w+): \[$/;
const ROW = /^ {4,}(?<code>\S.*?), \/\/ (?<examples>.+)$/;
const CHOICES = /[\p{L}\p{N}_-]+(?:\|[\p{L}\p{N}_-]+)+/gu;

/** `Read|Write timed out` is two examples. Where there are several sets of words, they advance together. */
function spelledOut(example) {
  const most = Math.max(1, ...(example.match(CHOICES) ?? []).map((choices) => choices.split('|').length));
  const pick = (index) => (choices) => choices.split('|').at(index) ?? choices.split('|').at(-1);
  return Array.from({ length: most }, (_, index) => example.replace(CHOICES, pick(index)));
}

function rowsIn(file) {
  const place = {};
  return readFileSync(join(FOLDER, file), 'utf8')
    .split(/\r?\n/)
    .flatMap((line) => {
      place.table = TABLE.exec(line)?.groups.name ?? place.table;
      place.sdk = SDK.exec(line)?.groups.name ?? place.sdk;
      place.verdict = GROUP.exec(line)?.groups.name ?? place.verdict;
      const { code, examples } = ROW.exec(line)?.groups ?? {};
      if (code === undefined) return [];
      const written = examples.replaceAll('\\n', '\n').split(' | ');
      return { ...place, phrase: code.replace(/^(['"])(.*)\1$/, '$2'), examples: written.flatMap(spelledOut) };
    });
}

const ALL = readdirSync(FOLDER, { recursive: true })
  .filter((file) => file.endsWith('.ts'))
  .flatMap(rowsIn);

export const SDK_ROWS = ALL.filter(({ table }) => table === 'SDK_WORDING');
export const PHRASE_ROWS = ALL.filter(({ table }) => table !== 'SDK_WORDING');
