import { MARKER } from '../markers.js';
import { isCommonWord } from '../people/common-words.js';
import { wholeMatchIf, type ValueRule } from './rule-types.js';

// Each place is what stands before a login, written so that RE2 reads it too.

const SLASH = '[/\\\\]';
const HOME = `(?:${SLASH}(?:home\\$?|Users|Documents and Settings)|(?:[A-Za-z]:|/c)${SLASH}+(?:users|USERS)|/run/media|/var/(?:spool/)?mail)${SLASH}+`;
/** With spaces only where a slash closes it. */
const FOLDER = `[^\\s/\\\\"'<>|:*?,;()[\\]{}$%]`;
const HOME_FOLDER = `${FOLDER}{1,64}(?:(?:[ ']${FOLDER}{1,32}){1,3}(?=${SLASH}))?`;

const PROFILE = [
  'linkedin\\.com/(?:in|pub)/',
  '\\b(?:twitter|x|cal|instagram|facebook|calendly|venmo|pinterest|soundcloud)\\.com/',
  '\\b(?:t|m|paypal|about)\\.me/',
  '(?:reddit\\.com/u(?:ser)?|bsky\\.app/profile|xing\\.com/profile|gravatar\\.com/avatar|sharepoint\\.com/personal)/',
  '(?:slack\\.com/team|zoom\\.us/my|stackoverflow\\.com/users/\\d+)/',
  '(?:gist\\.github\\.com|api\\.github\\.com/users|keybase\\.io)/',
  '://[\\w.-]+/(?:@|(?:[\\w/]+/)?~)',
].join('|');
/** An address with one step is an account's; with more, the first may be an organisation's. */
const CODE_HOST = '\\b(?:github\\.com|gitlab\\.com|bitbucket\\.org|huggingface\\.co)/';
const ARN = ':(?:user(?:/[\\w+=,.@-]+)*|federated-user|assumed-role/[\\w+=,.@-]+)/';

const LOGIN = '[\\w%.-]{1,100}';
const ALSO_A_NAME = /^(?:april|may|june|august|summer|autumn|winter|page|price|long|white|green|park|hero)$/i;
const ID = /^(?:[\da-f]{8}-[\da-f-]{27}|\d+|i-[\da-f]+|\.+)$/i;

const isSomeones = (login: string): boolean => !ID.test(login) && (!isCommonWord(login) || ALSO_A_NAME.test(login));

export const ACCOUNT_RULES: readonly ValueRule[] = [
  {
    name: 'home directory',
    description: 'The user’s name in a home directory of Linux, macOS or Windows; the rest of the path stays',
    marker: MARKER.redacted,
    hint: /home|users|settings|media|mail|~/i,
    pattern: new RegExp(
      `(?<=${SLASH})(?<=${HOME})${HOME_FOLDER}|(?<=(?:^|[\\s="'])~)[a-z][\\w.-]{1,32}(?=/|$)|(?<=/-(?:Users|home)-)\\w+`,
      'g',
    ),
    confirm: wholeMatchIf(isSomeones),
    portable: `${HOME}${FOLDER}+(?:(?: ${FOLDER}+){1,3}${SLASH})?`,
    examples: () => ({
      masked: [
        ['/home/ifeoma/src/app.ts', 'ifeoma'],
        ['file:///Users/ifeoma.k/Desktop', 'ifeoma'],
        ['C:\\Users\\Ifeoma Kalu\\notes', 'Kalu'],
      ],
      kept: ['/srv/homepage/index.html', '/api/users/42'],
    }),
  },
  {
    name: 'profile address',
    description: 'The login in the address of a profile on a social or code-hosting site, or of a personal drive',
    marker: MARKER.redacted,
    hint: /\.(?:com|me|app|org|io|co|us)\/|\/[@~]/,
    pattern: new RegExp(
      `(?<=[/@~])(?:(?<=${PROFILE})(?<!npm[\\w.]{0,12}/@)${LOGIN}|(?<=${CODE_HOST})${LOGIN}(?![\\w%.-]|/\\w))`,
      'g',
    ),
    confirm: wholeMatchIf(isSomeones),
    portable: `(?:${PROFILE})[\\w%.-]+|${CODE_HOST}[\\w.-]+/?(?:[\\s"?#]|$)`,
    examples: () => ({
      masked: [
        ['https://www.linkedin.com/in/ifeoma-kalu-1b2', 'ifeoma'],
        ['https://github.com/ikalu', 'ikalu'],
        ['https://social.example/@ikalu/1092', 'ikalu'],
      ],
      kept: ['https://github.com/open-telemetry/opentelemetry-js'],
    }),
  },
  {
    name: 'user in an ARN',
    description: 'The name of an IAM user, or of a role’s session',
    marker: MARKER.redacted,
    hint: /arn:/,
    pattern: new RegExp(`(?<=/)(?<=\\d${ARN})[\\w+=,.@-]+(?![\\w+=,.@/-])`, 'g'),
    confirm: wholeMatchIf(isSomeones),
    portable: `${ARN}[\\w+=,.@-]+`,
    examples: () => ({
      masked: [
        ['arn:aws:iam::111122223333:user/staff/ikalu', 'ikalu'],
        ['arn:aws:sts::111122223333:assumed-role/Audit/ikalu', 'ikalu'],
      ],
      kept: ['arn:aws:s3:::reports/2026'],
    }),
  },
];
