import type { Range } from '../markers.js';
import { hasOnlyCommonWords } from '../people/common-words.js';

// Redis takes its passwords by position, with no label to go by.

const QUOTE = `['"\`]?`;
const GAP = `${QUOTE},? {1,4}`;
const ARGUMENT = `(?:"[^"\\n]*"|'[^'\\n]*'|[^\\s<]\\S*)`;
export const PASSWORD_SETTING = '(?:requirepass|masterauth|auth-pass|tls-(?:client-)?key-file-pass)';

const AUTH = `\\b(?:AUTH2?|[Aa]uth)${GAP}`;
const SETTING = `\\b(?:${PASSWORD_SETTING}|${PASSWORD_SETTING.toUpperCase()})${GAP}`;
const ECHO = '(?:with args beginning with: |\\b(?:ACL SETUSER|acl setuser) )';

export const REDIS_SECRET = new RegExp(
  `(?<auth>${AUTH})${ARGUMENT}(?:,? ${ARGUMENT})?|(?<setting>${SETTING})${ARGUMENT}|(?<echo>${ECHO})[^\\n]+`,
  'g',
);
export const PORTABLE_REDIS_SECRET = `(?:\\bAUTH2?${GAP}|(?i:\\bhello \\d auth )|${SETTING}|${ECHO}).+|(?i:^auth (?:\\S+ )?\\S*[\\d_!@#$%]\\S*$)`;

/** In lower case, `auth` is the command only where one can start. */
const BEFORE_COMMAND = new RegExp(`(?:^|[\\n;:>(['"\`] ?|hello${GAP}${QUOTE}\\d${GAP}${QUOTE}|-cli\\b[^\\n]* )$`, 'i');
const VERDICT = /^(?:fail|error|requir|denied|ok\b|command|called|succe)/i;

export function redisSecretIn({ 0: found, groups, index, input }: RegExpExecArray): Range[] {
  const { auth, setting, echo } = groups!;
  const start = (auth ?? setting ?? echo)!.length;
  const secret = found.slice(start);
  if (auth?.startsWith('AUTH') && VERDICT.test(secret)) return [];
  if (auth && !auth.startsWith('AUTH')) {
    const isCommand = BEFORE_COMMAND.test(input.slice(Math.max(0, index - 120), index));
    if (!isCommand || (/^[A-Za-z :.]+$/.test(secret) && hasOnlyCommonWords(secret))) return [];
  }
  return [[index + start, index + found.length]];
}

/** Whether the words that a command starts with make all of its arguments secret. */
export function takesPassword(command: unknown, firstArgument: unknown): boolean {
  if (typeof command !== 'string' || command.length > 12) return false;
  return (
    /^(?:auth|acl setuser)$/i.test(command) ||
    /^(?:hello [23]|acl setuser)$/i.test(
      `${command} ${typeof firstArgument === 'object' ? '' : String(firstArgument as string)}`,
    )
  );
}
