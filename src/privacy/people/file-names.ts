import { lazy } from '../lazy.js';
import type { Range } from '../markers.js';
import { isCaselessName } from './caseless-names.js';
import { isRareWord, piecesOf } from './common-words.js';
import { CASELESS, LETTER, LOWER, UPPER } from './letters.js';
import { namesIn, type NameForm } from './names.js';
import { GIVEN_NAMES } from './word-lists.js';

const DOCUMENT =
  'pdf|docx?|xlsx?|pptx?|od[ts]|rtf|pages|txt|md|csv|vcf|eml|ics|jpe?g|png|heic|tiff?|mp[34]|m4a|mov|wav|zip';
/** Code and data, which are often named for a rare thing. Only two rare words together make a name in these. */
const OTHER_FILE =
  'py|ipynb|[cm]?[jt]sx?|java|rb|php|cpp|go|rs|sh|sql|html?|xml|jsonl?|ya?ml|toml|ini|cfg|tsv|tex|log|dat|db|bak|tmp|tar|gz|gif|svg|webp|pem';
const EXTENSION = `\\.(?:(${DOCUMENT})|${OTHER_FILE})\\b(?!\\.(?!gz|bak))`;

const BEFORE_FILE_NAME = new RegExp(`[\\n"]|\\.(?:${DOCUMENT}|${OTHER_FILE})\\b(?![.-])`, 'i');
const WORD = new RegExp(`(?<![${LETTER}\\d])[${LETTER}]+(?!\\d*[${LETTER}])|[${CASELESS}]+`, 'g');
const IS_CASELESS = new RegExp(`^[${CASELESS}]`);
const DOCUMENT_OF_A_PERSON = /cv|r[eé]sum[eé]|lebenslauf|passport|payslip|offer|contract|patient|employee|headshot/i;

const MOST_WORDS_BUT_IN_A_SLUG = 5;

/** `AdaLovelaceNotes` is three words, and `McAdam` one. */
function partsOf({ 0: text, index }: RegExpExecArray): { readonly word: string; readonly at: number }[] {
  const parts = /^(?:[A-Z][a-z]{2,}){3,}$/.test(text) ? piecesOf(text) : [text];
  return parts.map((word, at) => ({ word, at: index + parts.slice(0, at).join('').length }));
}

/** The names in what stands before a file's extension. */
function namesInFileName({ 1: isDocument, input, index }: RegExpExecArray): Range[] {
  const folderEnd = Math.max(input.lastIndexOf('/', index), input.lastIndexOf('\\', index));
  const stem = input
    .slice(Math.max(folderEnd + 1, index - 96), index)
    .split(BEFORE_FILE_NAME)
    .at(-1)!;
  const start = index - stem.length;
  const isOfAPerson = DOCUMENT_OF_A_PERSON.test(stem);
  const words = [...stem.matchAll(WORD)].flatMap(partsOf);
  if (!isDocument && words.length > MOST_WORDS_BUT_IN_A_SLUG) return [];
  const isRare = words.map(({ word }) => isCaselessName(word) || (!IS_CASELESS.test(word) && namesIn(word) > 0));
  return words
    .filter(({ word }, at) => {
      const isLikeName = IS_CASELESS.test(word) || (word[0] !== word[0]!.toLowerCase() && word !== word.toUpperCase());
      return isRare[at] && (isRare[at - 1] || isRare[at + 1] || (isDocument && (isOfAPerson || isLikeName)));
    })
    .map(({ word, at }) => [start + at, start + at + word.length]);
}

const GIVEN = lazy(() => new Set(GIVEN_NAMES.split(/\s+/)));
const WORD_BEFORE = new RegExp(`(?<![${LETTER}\\d])([${LETTER}]{3,24})[_.-]$`);
const WORD_AFTER = new RegExp(`^(?:[_.-]([${LETTER}]{2,24})|([${UPPER}][${LOWER}]{1,24}))`);

export const isGivenName = (word: string): boolean => GIVEN().has(word);

/** A common given name, with the surname that is joined to it. As all of an id or a label, it may name a thing. */
const givenName: NameForm['confirm'] = ({ 0: word, index, input }, setting) => {
  if (setting === 'label' || (setting === 'pointer' && word === input) || !isGivenName(word.toLowerCase())) return [];
  const end = index + word.length;
  const before = WORD_BEFORE.exec(input.slice(Math.max(0, index - 26), index));
  const after = WORD_AFTER.exec(input.slice(end, end + 25));
  const surname = after?.[1] ?? after?.[2] ?? '';
  return [
    [
      before && isRareWord(before[1]!) ? index - before[0].length : index,
      isRareWord(surname) ? end + after![0].length : end,
    ],
  ];
};

/** Names among the words that files, folders and branches are named with. */
export const FILE_NAME_FORMS: () => readonly NameForm[] = lazy(() => [
  { hint: /\.[a-z]{2}/i, pattern: new RegExp(EXTENSION, 'gi'), confirm: namesInFileName },
  {
    // Two rare words in the name of a folder: `/srv/ada_lovelace_notes/`. Packages and hosts have dashes.
    hint: /[^\d_]{3}_[^\d_]{4}/,
    pattern: new RegExp(`(?<![${LETTER}\\d])([${LOWER}]{3,24})(?=_([${LOWER}]{4,24})(?![${LETTER}\\d]))`, 'g'),
    confirm: ({ 1: first, 2: second, index }, setting) =>
      setting !== 'label' && isRareWord(first!) && isRareWord(second!)
        ? [[index, index + `${first}_${second}`.length]]
        : [],
  },
  {
    hint: /[a-z]{3}/i,
    pattern: new RegExp(
      `(?<![${LETTER}\\d])(?:[A-Za-z][a-z]{2,10}(?=[A-Z][a-z]{2}|\\d{0,4}(?![${LETTER}\\d]))|[A-Z]{4,11}(?![${LETTER}\\d]))`,
      'g',
    ),
    confirm: givenName,
  },
]);
