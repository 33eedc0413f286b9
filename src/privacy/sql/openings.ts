import { lazy } from '../lazy.js';
import { ANY_MARKER } from '../markers.js';
import { hasOnlyCommonWords } from '../people/common-words.js';
import { KEYWORDS } from './keywords.js';
import { startOfToken } from './tokens.js';

// Tells SQL from a sentence that starts with the same word. Statements are read here without their literals.

const QUOTED_NAME = /"[^"]*"|`[^`]*`|\[\w+ [\w ]*\]/g;
const NAME = '[\\w$.?[\\]\\u00c0-\\uffff]+';
const END = ' ?(?:$|\\[(?:redacted|cut)\\]$)';
const AFTER_TABLE = `(?:${END}| ?[,()]|(?: \\S+){0,2} (?:where|join|left|inner|order|group|limit|using|union|returning)\\b)`;
const OBJECT = `(?:(?:or replace|unique|temp|temporary|unlogged|materialized|external|virtual|constraint) ){0,2}(?:table|view|index|schema|database|function|procedure|trigger|sequence|type|domain|extension|policy|role|user|login)`;
const AFTER_OBJECT =
  'as|on|like|with|add|drop|alter|rename|set|enable|disable|force|owner|modify|change|attach|detach|validate|partition|' +
  'cascade|restart|using|before|after|instead|start|increment|authorization|identified|password|(?:no)?login|is';

/** The words that a statement starts with, and what must follow them. */
const OPENINGS: readonly (readonly [verbs: string, rest: string])[] = [
  ['select', ` ?(?:distinct |top \\? )?(?:[*?@(]|[\\w.]+\\(|case when |${NAME} from ${NAME}${AFTER_TABLE})`],
  ['select', ` (?=.*?[,_.(]|${NAME} as ).*?(?: from (?:\\(|${NAME}${AFTER_TABLE})|\\[cut\\]$)`],
  [
    'insert|replace|merge',
    ` (?:or \\w+ |ignore )?(?:into|overwrite table) ${NAME}(?: \\w+)? ?(?:\\(|(?:values|select|with|set|using|as|default|format)\\b)`,
  ],
  ['update', ` ${NAME}(?: \\w+){0,3} (?:set ${NAME} ?=|set \\(|join ${NAME}(?: \\w+){0,2} on )`],
  ['delete', ` (?:\\w{1,3} )?from ${NAME}${AFTER_TABLE}`],
  ['with', ` (?:recursive )?${NAME} ?(?:\\([^()]*\\) ?)?as ?(?:materialized )?\\(`],
  [
    'create|alter|drop|truncate|refresh|lock|comment on',
    ` (?:${OBJECT}|column) (?:concurrently |if (?:not )?exists |only ){0,2}${NAME}(?:${END}| ?[(,@]| (?:${AFTER_OBJECT})\\b)`,
  ],
  ['alter', ' (?:default privileges|system set) '],
  [
    'grant|revoke',
    ` (?:(?:all|select|insert|update|delete|usage|connect|execute|create)\\b.*? on |${NAME} (?:to|from) ${NAME}${END})`,
  ],
  ['copy', ` (?:\\(select |${NAME} ?(?:\\([^()]*\\) )?(?:from|to) (?:\\?|std))`],
  ['set', ` (?:local |session |global )?(?:${NAME} ?(?:=|to )|role |transaction )`],
  ['call|pragma', ` ${NAME}(?:\\(| ?=|${END})`],
  ['exec|execute|declare', ` (?:${NAME} )?@`],
  ['show', ' (?:full )?(?:tables|columns|databases|schemas|index|indexes|create|grants|variables)\\b'],
  [
    'show|describe|desc|use|truncate|analyze|vacuum|reindex|savepoint|reset',
    `(?: table| analyze| full)? ${NAME}${END}`,
  ],
  ['begin|start|commit|rollback|end|vacuum|analyze', `(?: transaction\\b|${END})`],
  ['do', ` \\?${END}`],
];

const EXPLAIN = /^explain (?:\([^()]*\) ?|analyze |verbose |query plan |format ?= ?\w+ ){0,3}/i;
/** The verb is tested first, so that only its own patterns are ever compiled. */
const PATTERNS = lazy(() =>
  OPENINGS.map(([verbs, rest]) =>
    [`^\\(*(?:${verbs})\\b`, `^\\(*(?:${verbs})${rest}`].map((source) => new RegExp(source)),
  ),
);
const VERB = `\\(*(?:explain|${OPENINGS.map(([verbs]) => verbs).join('|')})\\b`;
const VERB_OR_COMMENT = new RegExp(`^\\s{0,64}(?:${VERB}|--|/\\*|#)`, 'i');
const STARTS_WITH_VERB = new RegExp(`^${VERB}`, 'i');

const SIGN_OF_CODE = /[*=<>_]|\w\(|\w\.\w|^(?:create table|insert into) [^(]+\(/;
const SELECT_IN_CAPITALS = /^SELECT .* FROM /;
const VERB_AND_NAME = /^\w+ [^ (=@]+$/;
const TWO_KEYWORDS = /^[A-Z]+ ([A-Z]+)\b/;
/** In lower case and without a sign of code, only these count. */
const PLAIN_STATEMENT =
  /^(?:select|delete|(?:alter|drop|truncate) table|show (?:tables|databases)|(?:begin|commit|rollback|end)$)/i;

/** A quick test that every statement passes. A sentence starts with a capital and goes on in lower case; SQL seldom does. */
export function mayBeSql(text: string): boolean {
  if (!VERB_OR_COMMENT.test(text)) return false;
  const head = text.slice(0, 2_048);
  const start = startOfToken(head, 0);
  const code = start < 0 ? '' : head.slice(start, start + 256);
  return STARTS_WITH_VERB.test(code) && (!/^[A-Z][a-z]/.test(code) || /[*=]/.test(code));
}

export function isStatement(masked: string): boolean {
  const code = masked.trim().replace(EXPLAIN, '');
  if (SELECT_IN_CAPITALS.test(code)) return true;
  const words = code.toLowerCase().replace(QUOTED_NAME, 'name');
  if (!PATTERNS().some((patterns) => patterns.every((pattern) => pattern.test(words)))) return false;
  const isCode = SIGN_OF_CODE.test(code) || KEYWORDS().has(TWO_KEYWORDS.exec(code)?.[1]!.toLowerCase() ?? '');
  if (isCode && !VERB_AND_NAME.test(code)) return true;
  // `select id from users` and `describe order_items` could be sentences too, so they must be ones that tell nothing.
  const isPlain = isCode || /^[A-Z]{2}/.test(code) || (PLAIN_STATEMENT.test(code) && !code.includes('['));
  return isPlain && hasOnlyCommonWords(code.replace(ANY_MARKER, ''));
}
