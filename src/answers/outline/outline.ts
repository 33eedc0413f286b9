import { isCommonWord } from '../../privacy/people/common-words.js';
import type { Redaction } from '../../privacy/redaction.js';
import { joinSafe, ownText, sliceSafe, type Safe } from '../../privacy/safe.js';
import { vouchErrorCode, vouchListed } from '../../privacy/vouch.js';
import { GAP, replaceQuotations } from '../quotations.js';
import { tellsReason, tellsReasonPlainly, WORD_BREAK } from '../reason.js';
import type { OwnWords } from './own-words.js';
import { withoutPreamble } from './preamble.js';
import { NAMESAKES, SPELLINGS, UNSPACED } from './vocabulary.js';

const LONGEST_OUTLINE = 160;
const MOST_LINES = 6;

const HEADING = /^(?:#+ .*|\*\*[^*]*\*\*:?|[^\p{L}\p{N}]*)$/u;
/** A word, and the punctuation around it. With anything else attached it is part of a path, an address or a name. */
const WORD = /^[([*]{0,2}(?<word>.*?)(?:\(s)?[()\]*]{0,2}(?<mark>[:,;.!?]?)[.*]{0,2}$/s;
const MARKS: ReadonlySet<string> = new Set(':,;.!?');
/** A class of error, with any package before it. */
const ERROR_CLASS = /^(?:\w+\.)*(?<name>[A-Z][A-Za-z]*(?:Error|Exception))$/;
/** `RATE_LIMITED`, `not_found`, `NoSuchKey` or `read-only`. */
const COMPOUND = /^(?:net::)?(?:ERR_)?(?<name>[A-Z]+(?:_[A-Z]+)+|[A-Za-z][a-z]+(?:[_-][a-z]+|[A-Z][a-z]+)+)$/;
const JSON_TYPE = /^(?:string|number|integer|boolean|array|object|null)$/;
const SYSTEM_ERROR = /^E[A-Z\d]+$/;
const CAPITALISED = /^\p{Lu}\p{Ll}/u;
const NAMES_A_PERSON = /^(?:user|named?|account|login|for|by|from|to)$/i;
const LOWER_CASE = /^\p{Ll}/u;
/** A rule for a number, as in "must be positive". Elsewhere it may be the result of someone's test. */
const SIGN = /^(?:posi|nega)tive$/i;
const BEFORE_A_SIGN = /^(?:be|non)$/i;

const UNSPACED_WORD = new RegExp([...UNSPACED].sort((a, b) => b.length - a.length).join('|'), 'g');
const LOCATOR = /[/\\@]|\.\w/;

/** Sets the listed words of Chinese and Japanese apart, unless they are part of a path or a file's name. */
function spaced(text: string): string {
  return text
    .replace(/：/g, ': ')
    .replace(/[，、。；！（）]/g, ' ')
    .replace(/\S+/g, (chunk) =>
      LOCATOR.test(chunk) ? chunk : chunk.replace(UNSPACED_WORD, ' $& ').replace(/ :/g, ':'),
    );
}

interface Token {
  readonly word: string;
  readonly mark: Safe | undefined;
  /** The word, if it may be shown. */
  readonly listed: Safe | undefined;
  /** Whether it may be shown only as one of the server's own words, which nobody has checked for names. */
  readonly isOwn: boolean;
}

/** JSON or a dictionary in a message is data, even where it is not quoted. It goes up to the end of its last line. */
function withoutStructures(text: string): string {
  let kept = '';
  let depth = 0;
  for (const line of text.split('\n')) {
    const start = depth > 0 ? 0 : line.indexOf('{');
    if (depth === 0) kept += `${start < 0 ? line : line.slice(0, start) + GAP}\n`;
    if (start >= 0) for (const [brace] of line.matchAll(/[{}]/g)) depth = Math.max(0, depth + (brace === '{' ? 1 : -1));
  }
  return kept;
}

const isProgramsError = (line: string): boolean => /^(?:\w+: )?(?:error|fatal): /.test(line);

/** The first line, and if that does not say why, the first that does. The rest is detail, or the caller's own text. */
function tellingLines(message: string): string {
  const lines = withoutStructures(message)
    .split('\n')
    .map((line) => line.trim());
  const [first = '', ...others] = lines.filter((line) => !HEADING.test(line)).slice(0, MOST_LINES);
  const tells = [tellsReasonPlainly, tellsReason, isProgramsError].find(
    (test) => others.length > 0 && [first, ...others].some(test),
  );
  const telling = !tells || tells(first) ? undefined : others.find(tells);
  const shown = telling === undefined ? [first] : [first.replace(/[:.]?$/, ':'), telling];
  return shown.join(' ');
}

const inLowerCase = (words: readonly string[]): string[] => words.map((word) => word.toLowerCase());

/** A code that states a failure is spelled out if each of its words is listed, and a class of error in any case. */
function wordsOfCode(code: string): string[] | undefined {
  const className = ERROR_CLASS.exec(code)?.groups?.name;
  if (className !== undefined)
    return SPELLINGS().has(className) ? [className] : inLowerCase(className.split(WORD_BREAK));
  const words = COMPOUND.exec(code)?.groups?.name?.split(WORD_BREAK);
  if (!words?.every((word) => SPELLINGS().has(word))) return undefined;
  if (code.includes('_') && words[0] === words[0]!.toUpperCase()) return words;
  return /^no[nt]-/i.test(code) || tellsReason(words.join(' ')) ? inLowerCase(words) : undefined;
}

function inListedWords(chunk: string, names: ReadonlySet<string>): string[] {
  const { word = '', mark = '' } = WORD.exec(chunk)?.groups ?? {};
  const words = names.has(word) || SPELLINGS().has(word) ? undefined : wordsOfCode(word);
  return words ? (words.join(' ') + mark).split(' ') : [chunk];
}

/** A declared name, or a path of such names less its list positions. */
function declaredAs(word: string, names: ReadonlySet<string>, ownWords: OwnWords, rules: Redaction): Safe | undefined {
  const steps = names.has(word)
    ? [word]
    : word.split(/\]?\.|\[/).filter((step, index) => index === 0 || !/^\d+$/.test(step));
  const vouched = steps.flatMap(
    (step) => vouchListed(step, names) ?? ((steps.length === 1 && ownWords.toolNamed(step)) || []),
  );
  const path = vouched.length === steps.length ? joinSafe(vouched, '.') : undefined;
  return path && rules.maskName(path) === path ? path : undefined;
}

function tokenOf(chunk: string, names: ReadonlySet<string>, ownWords: OwnWords, rules: Redaction): Token {
  const { word = '', mark = '' } = WORD.exec(chunk.replaceAll('’', "'"))?.groups ?? {};
  const listed =
    vouchListed(word, SPELLINGS()) ??
    (SYSTEM_ERROR.test(word) ? vouchErrorCode(word, rules) : undefined) ??
    declaredAs(word, names, ownWords, rules);
  const own = listed ? undefined : ownWords.vouch(word);
  return { word, mark: vouchListed(mark, MARKS), listed: listed ?? own, isOwn: own !== undefined };
}

const isStrangeName = (token: Token | undefined): boolean => !!token && CAPITALISED.test(token.word) && !token.listed;

/** "Larry Page", "user Page" and, beside a field `grace_period`, "user Grace" name someone; "Page not found" does not. */
function mayBeName({ word, mark, isOwn }: Token, before: Token | undefined, after: Token | undefined): boolean {
  if (isOwn && !isCommonWord(word)) {
    // In lower case too, it may be half of a name or a whole login.
    const isAmongStrangers = [before, after].some((token) => token && !token.listed && /^\p{L}+$/u.test(token.word));
    if (CAPITALISED.test(word) || isAmongStrangers || NAMES_A_PERSON.test(before?.word ?? '')) return true;
  }
  if (LOWER_CASE.test(word) || !(isOwn || NAMESAKES.has(word.toLowerCase()))) return false;
  const startsPhrase = before === undefined || before.mark !== undefined;
  return !startsPhrase || mark !== undefined || after === undefined || isStrangeName(after);
}

function partsOf(tokens: readonly Token[]): Safe[] {
  const parts: Safe[] = [];
  for (const [index, token] of tokens.entries()) {
    const after = tokens[index + 1];
    const before = tokens[index - 1];
    const isStraySign =
      SIGN.test(token.word) && !BEFORE_A_SIGN.test(tokens[index - (before?.word === 'a' ? 2 : 1)]?.word ?? '');
    const kept = isStraySign || mayBeName(token, before, after) ? undefined : token.listed;
    if (!kept && parts.at(-1)?.startsWith(GAP)) parts.pop();
    const mark = after && (kept || token.mark === ':') ? token.mark : undefined;
    parts.push(joinSafe([kept ?? ownText(GAP), mark ?? ownText('')], ''));
  }
  return parts;
}

function joinedAndCut(parts: readonly Safe[]): Safe {
  const whole = joinSafe(parts, ' ');
  if (whole.length <= LONGEST_OUTLINE) return whole;
  const head = whole.slice(0, whole.lastIndexOf(' ', LONGEST_OUTLINE - 2) + 1).replace(/…:? $/, '');
  return joinSafe([sliceSafe(whole, 0, head.length), ownText(GAP)], '');
}

/** A message with every run of words that are neither in the vocabulary nor the server's own replaced by `…`. */
export function outlineOf(
  message: string,
  names: ReadonlySet<string>,
  ownWords: OwnWords,
  rules: Redaction,
): Safe | undefined {
  // What is quoted is the caller's, unless it is a name that the server declares, or one of JSON's types.
  const unquoted = replaceQuotations(withoutPreamble(message), (quoted, before) => {
    const isType = before.endsWith(' type ') && JSON_TYPE.test(quoted);
    const kept = isType || declaredAs(quoted, names, ownWords, rules) ? quoted : GAP;
    return before.endsWith('(') ? ` ${kept}` : kept;
  });
  const chunks = spaced(tellingLines(unquoted)).trim().split(/\s+/);
  // The user's own rules remove a code as one word, and would not know its parts.
  const words = rules.removesMore ? chunks : chunks.flatMap((chunk) => inListedWords(chunk, names));
  const outline = joinedAndCut(partsOf(words.map((word) => tokenOf(word, names, ownWords, rules))));
  return /[^\s…:]/.test(outline) ? outline : undefined;
}
