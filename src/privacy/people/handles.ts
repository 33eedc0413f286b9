import { lazy } from '../lazy.js';
import { anyOf, wholeMatch } from '../values/rule-types.js';
import { hasOnlyCommonWords, isCommonWord, piecesOf } from './common-words.js';
import { LETTER, LOWER } from './letters.js';
import type { NameForm } from './names.js';

/** Words, perhaps with a few digits: `jmbeki`, `Mirela-K`, `dpelc88`, `mira2k`. */
const HANDLE = new RegExp(
  `^@?[${LETTER}]{1,24}(?:[._'’-]{1,2}[${LETTER}]{1,24}){0,3}(?:[._-]?\\d{1,4}|\\d{1,2}[${LOWER}]{1,8})?_?$`,
);
/** `emp-1042`, `u17`, and a prefix that vendors give to ids. */
const ID = /^(?:[a-z]{1,4}[_-]\d+$|[a-z]{1,2}\d|(?:cus|cust|usr|acct?|emp|mem|org|ou|u)_)|^[a-f\d]{6,}$/i;
const RANDOM_CASE = /[a-z][A-Z]{2}|[A-Z]{2}[a-z]+[A-Z]|(?:[a-z][A-Z].*){3}/;
const ORGANISATION =
  /[._-](?:labs?|team|bot|inc|corp|org|hq|io|ai|oss|svc|service|ci|admins|group)$|^(?:team|svc)[._-]/i;

/** Whether a value that stands for a person is their login rather than an id, a role or a word such as `me`. */
export function readsAsHandle(text: string): boolean {
  if (!HANDLE.test(text) || ID.test(text) || RANDOM_CASE.test(text) || ORGANISATION.test(text)) return false;
  const words = piecesOf(text);
  const isSlug = words.length > 2 && words.filter(isCommonWord).length > 1;
  return !isSlug && !hasOnlyCommonWords(text);
}

const PEOPLE =
  'users?|members?|people|persons?|profiles?|authors?|employees?|patients?|customers?|contacts?|students?|staff|' +
  'clients|candidates?|applicants?|assignee|owner|login|u|device_tracker';
const STEP = `[${LETTER}\\d_'-]{2,40}(?:\\.[${LETTER}\\d_-]{1,24}){0,2}`;
/** After a dot, this is a file's extension or a method's name, as in `user.getProfile`. */
const CODE = /\.(?:[cm]?[jt]sx?|py|go|rb|rs|java|php|cs|html?|json|ya?ml|s?css|vue|sql)$|^[a-z]+[A-Z]/;

const ifHandle: NameForm['confirm'] = (match) =>
  readsAsHandle(match[0]) && !CODE.test(match[0]) ? wholeMatch(match) : [];

/** Where a login stands inside other text. */
export const HANDLE_FORMS: () => readonly NameForm[] = lazy(() => [
  {
    // `/users/ada`, `user:ada`, `USER#ada`, `person.ada_lovelace`.
    hint: new RegExp(`(?:${PEOPLE})[/:#.]`, 'i'),
    pattern: new RegExp(`(?<=[/:#.])(?<=(?<![${LETTER}\\d])(?:${PEOPLE})[/:#.])${STEP}`, 'gi'),
    confirm: ifHandle,
  },
  {
    // A mention. A package's scope has a slash after it.
    hint: /(?:^|[^\w\]])@/,
    pattern: new RegExp(`(?<=(?<![${LETTER}\\d\\]_.-])@)${STEP}(?![${LETTER}\\d_/-]|\\.[${LETTER}])`, 'g'),
    confirm: ifHandle,
  },
  {
    // `ada@bastion`, after ssh or before a path.
    hint: /(?:ssh|scp|sftp|rsync) |:[~/]/,
    pattern: /(?<![\w.-])[\w.-]{2,32}(?=@[\w.-]{1,64}:[~/]|@(?<=\b(?:ssh|scp|sftp|rsync) [^\n@]{0,80}@))/g,
    confirm: ifHandle,
  },
  {
    // `CORP\ada`, and `uid=ada` in a directory name.
    hint: /[A-Z]\\|uid=/,
    pattern: /(?<=\b[A-Z]{3,15}\\|\buid=)[\w.-]{2,32}(?![\w.\\-])/g,
    confirm: ifHandle,
  },
  {
    // The members of a Slack group chat, and the session after the id of an AWS role.
    hint: /mpdm-|AROA/,
    pattern: /(?<=\bmpdm-|\bAROA[A-Z\d]{12,20}:)[\w.-]+/g,
    confirm: wholeMatch,
  },
  {
    // A rare word with a few digits after it, as all of a value.
    hint: /^[a-z]{5,20}\d{2,4}$/,
    pattern: /^[a-z]{5,20}\d{2,4}$/g,
    confirm: (match, setting) => (setting === 'unknown' ? ifHandle(match, setting) : []),
  },
  {
    // After a command's option for a user, before a host's address or pages, and in `dm-ada` and `github|ada`.
    hint: /sudo |chown |su | -[uU] |@\d|\.github\.io|^dm-|\|/,
    pattern: anyOf([
      /(?<=\b(?:chown(?: -R)?|su(?: -)?) | -[uU] |^dm-|^[a-z-]{3,20}\|)[\w.-]{3,32}(?![\w.|/-])/,
      /(?<![\w.-])[\w.-]{3,32}(?=@\d{1,3}(?:\.\d{1,3}){3}|\.github\.io\b)/,
    ]),
    confirm: ifHandle,
  },
  {
    // A branch named for its author and a ticket or a change: `ada/eng-2044-retry`, `ada:fix-retry`.
    hint: /[/:][a-z]{2,8}-/i,
    pattern:
      /(?<=^|heads\/|origin\/)[\w.-]{3,32}(?=[/:](?:[a-z]{2,8}-\d{1,6}-[a-z]|(?:fix|feat|add|wip|patch|refactor)-))/gi,
    confirm: ifHandle,
  },
]);
