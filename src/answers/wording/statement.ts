import { GAP, replaceQuotations } from '../quotations.js';

/** After these, a quotation is another error that is passed on, and not the caller's value. */
const INTRODUCES_AN_ERROR = [
  /(?:message|msg|detail|reason|error|description|code|status|category|type)\\?["']?[:=] ?\[?\\?$/i,
  /(?:error|exception)[ (]$|returned $|stderr: $/i,
  // Python prints an exception's arguments as a tuple.
  /(?:^|: )\($|\(\d+, b?$/,
];
const STATUS_MEMBER = /^(?:status|status_?code|code)\\?$/i;
/** Addresses, paths and file names say nothing of the failure, even `/docs/timeouts.html`. */
const LOCATOR = /(?<!\S)(?!i\/o\b|HTTP\/\d)[^\s/\\@]*[/\\@]\S*?(?=[:,]?(?:\s|$)|\]\[)/gi;
/** Nor does a slug such as `access-denied-banner`, but English has a few compounds. */
const SLUG =
  /(?<![\w-])(?!(?:non|re|self|read|rate|row|timed?|api|x|not|logged|signed|up|out|(?:allow|white|block))-)\w+(?:-\w+)+/gi;
/** A service's code that is written like a path: `path/not_found/`. */
const NESTED_CODE = /(?<!\S)(?:[a-z_]+\/)+(?<code>[a-z]+(?:_[a-z]+)+)\/\.*(?!\S)/g;
/** `not_found` is a code where it stands alone. */
const LONE_CODE = /(?<=^|[:([] ?)[a-z]+(?:_[a-z]+)+(?= ?(?:$|[)\]}:,.(-]))|\bstatus_code\b/gm;
/** Elsewhere it is the name of a tool or a field, as `set_timeout` is, or an id. */
const IDENTIFIER = /\b(?:[a-z]+[A-Z_]|[A-Za-z]+\d|\d+[a-z]+\d)\w*/g;
const HOST_AND_PORT = /(?<!\S)[\w.]*(?:\.\w+|localhost):\d+\b/g;
const FRAME_OR_TAG = /^[ \t]+at .*$|<\/?[a-z][a-z\d]*>/gm;

/** "Run `gh auth login`" is the only sign of many a missing login. */
const LOGIN_COMMAND = /^\w+ (?:\w+ )*login\b/;

function passedOn(quoted: string, before: string): string {
  if (/\b(?:run|use|running):? $/i.test(before) && LOGIN_COMMAND.test(quoted)) return 'login';
  if (STATUS_MEMBER.test(quoted)) return 'status';
  const isError = INTRODUCES_AN_ERROR.some((pattern) => pattern.test(before));
  return isError ? ` ${replaceQuotations(quoted, () => GAP).replace(/\\$/, '')} ` : ` ${GAP} `;
}

/** What the server itself says in a message: without the values, addresses, paths and names that it cites. */
export function statementIn(message: string): string {
  const unquoted = replaceQuotations(message.replace(FRAME_OR_TAG, ' '), passedOn);
  return unquoted
    .replace(NESTED_CODE, '($<code>)')
    .replace(LOCATOR, GAP)
    .replace(HOST_AND_PORT, GAP)
    .replace(SLUG, GAP)
    .replace(/[^\S\n]+/g, ' ')
    .replace(LONE_CODE, (code) => code.replaceAll('_', ' '))
    .replace(IDENTIFIER, GAP);
}
