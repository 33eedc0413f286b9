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
    marker: MARKER.redacted,
    hint: /home|users|settings|media|mail|~/i,
    pattern: new RegExp(
      `(?<=${SLASH})(?<=${HOME})${HOME_FOLDER}|(?<=(?:^|[\\s="'])~)[a-z][\\w.-]{1,32}(?=/|$)|(?<=/-(?:Users|home)-)\\w+`,
      'g',
    ),
    confirm: wholeMatchIf(isSomeones),
    portable: `${HOME}${FOLDER}+(?:(?: ${FOLDER}+){1,3}${SLASH})?`,
  },
  {
    name: 'profile address',
    marker: MARKER.redacted,
    hint: /\.(?:com|me|app|org|io|co|us)\/|\/[@~]/,
    pattern: new RegExp(
      `(?<=[/@~])(?:(?<=${PROFILE})(?<!npm[\\w.]{0,12}/@)${LOGIN}|(?<=${CODE_HOST})${LOGIN}(?![\\w%.-]|/\\w))`,
      'g',
    ),
    confirm: wholeMatchIf(isSomeones),
    portable: `(?:${PROFILE})[\\w%.-]+|${CODE_HOST}[\\w.-]+/?(?:[\\s"?#]|$)`,
  },
  {
    name: 'user in an ARN',
    marker: MARKER.redacted,
    hint: /arn:/,
    pattern: new RegExp(`(?<=/)(?<=\\d${ARN})[\\w+=,.@-]+(?![\\w+=,.@/-])`, 'g'),
    confirm: wholeMatchIf(isSomeones),
    portable: `${ARN}[\\w+=,.@-]+`,
  },
];
