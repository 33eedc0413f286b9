import { fieldsOf, isFields, itemsOf, type Fields } from '../../methods/fields.js';
import { isEmptyEnvelope, unwrapped } from '../empty/envelope.js';
import { isOnlyAHeader } from '../empty/table.js';
import { isFrame, linesOf, LONGEST_EMPTY_ANSWER, saysNone, saysNothingFound } from '../empty/text.js';
import { isEmptyXml } from '../empty/xml.js';
import { either } from '../patterns.js';
import { parsed, printedMembers } from './printed-values.js';
import { errorOfWholeBatch } from '../unflagged/batch.js';
import { objectReportsFailure } from '../unflagged/object.js';
import { textReportsFailure } from '../unflagged/text.js';

/** What a result without `isError` amounts to. A failure carries the JSON of its text, if that was parsed. */
export type Verdict = 'found' | 'empty' | { readonly text: string; readonly json?: unknown };

const LONGEST_PARSED = 4_096;
const MOST_BLOCKS = 4;
const DEEPEST_WRAPPING = 3;
const BLANK = /^\s*(?:(?:\[\s*(?:\[\]\s*)?\]|\{\s*\}|null|undefined|""|\(\)|set\(\))\s*)?$/;
const OPENS_JSON = /^\s{0,8}(?:\{(?!\s*\}| ?\w)|\[\s{0,8}(?:[{"'\d]|\[(?!\]\s*\])))/;
const JSON_STRING = /^"[^]+"$/;
const OPENS_XML = /^\s{0,8}<[?\w]/;
/** A failure says so near its start. */
const LONGEST_HEAD = 300;
const VERDICT_MEMBER = either(
  [
    /(?:ok|success\w*|succeeded|found)\\?["']: ?false/,
    /["'](?:(?:is|has)_?)?(?:err|exception|fault|fehler|错误|__type)[\w ]*\\?["']: ?(?!null|none[,}]|false|\[\])\S/,
    /(?:message|msg|detail|reason|info|information|note)["']: ?["'[]|["'](?:status|status_?code|stat|result|type)["']: ?(?:[45]\d\d|["'](?:err|fail))/,
    /^\{\s*["'](?:result|data|content|output|response|text|status)["']: ?(?:["']|\[\s*\{\s*["']type)/,
    /(?:total|count|estimate|results)\w*["']: ?0\b|["']: ?(?:null|none|""|\{\s*\})[\s}]*\}\s*$/,
  ],
  'i',
);
const OPENS_A_RECORD = /^\s*\{\s*"(?:id|uuid|number)":/;
/** A tool that must return a list puts its error, or its envelope, in one. */
const LIST_OF_ONE_ANSWER =
  /^\s*\[\s*\{\s*["'](?:error["']: ?["']\S+ |results["']: ?\[\]|message":[^{}]{1,300}"errorCode")/;
const OPENS_PRINTED = /^(?:[a-z]\w*[:=]|\w*[({])/;
const PRINTED_VERDICT = /[:=] ?(?:\[\]|[fF]alse|'?error)/;
const MAY_SET_APART = /```|<untrusted|\{\s*["']/;
/** A value between a fence or tags that mark it as untrusted, or after a label and to the end. */
const SET_APART = either(
  [
    /^```\w*\n(?<fenced>[^`]*)\n```\s*(?![^])/,
    /^<(?<tag>untrusted[\w-]*)>\n(?<tagged>[^]*)\n<\/\k<tag>>/,
    /(?:^|(?<=: ))(?<trailing>\{\s*["'][^]*)/,
  ],
  'm',
);

function holdsNothing(value: unknown): boolean {
  if (typeof value === 'string') return BLANK.test(value);
  if (typeof value !== 'object' || value === null) return value === null || value === undefined;
  if (Array.isArray(value)) return value.length === 0;
  for (const _ in value) return false;
  return true;
}

/** Most JSON can be neither empty nor a failure, and is not parsed. */
function isWorthParsing(json: string): boolean {
  if (json.length > LONGEST_PARSED) return false;
  if (json.startsWith('[')) return LIST_OF_ONE_ANSWER.test(json);
  if (OPENS_A_RECORD.test(json)) return json.includes('"error"');
  return VERDICT_MEMBER.test(json.slice(0, LONGEST_HEAD)) || json.includes('[]') || json.includes('[ ]');
}

function isLoneAnswer(list: readonly unknown[]): boolean {
  const { error, errorCode, results } = fieldsOf(list[0]);
  return (
    list.length === 1 && ((results ?? errorCode) !== undefined || (typeof error === 'string' && error.includes(' ')))
  );
}

/** `text` is how the value was written, if it was. */
function verdictOnValue(value: unknown, text: string, depth: number): Verdict {
  if (typeof value === 'string') return verdictOnText(value, depth + 1);
  if (holdsNothing(value)) return 'empty';
  if (Array.isArray(value)) return isLoneAnswer(value) ? verdictOnValue(value[0], text, depth) : 'found';
  if (!isFields(value) || depth > DEEPEST_WRAPPING) return 'found';
  if (objectReportsFailure(value)) return { text, json: OPENS_JSON.test(text) ? value : undefined };
  // A tool that returns a whole result, which its SDK then wraps again.
  if (fieldsOf(itemsOf(value.content)[0]).type === 'text' && value.id === undefined) return verdictOn(value, depth + 1);
  const inner = unwrapped(value);
  const verdict = inner === value ? 'found' : verdictOnValue(inner, text, depth + 1);
  // What a file, a page or a record says is not the tool's own failure.
  const isCited = typeof verdict === 'object' && (value.content ?? value.data ?? value.value ?? value.items) === inner;
  if (verdict !== 'found' && !isCited) return verdict;
  return isEmptyEnvelope(value) ? 'empty' : 'found';
}

/** The verdict on a value that the text only introduces. */
function verdictOnSetApart(text: string, depth: number): Verdict {
  const match = MAY_SET_APART.test(text) && SET_APART.exec(text);
  if (!match) return 'found';
  const { fenced, tagged, trailing } = match.groups!;
  const before = linesOf(text.slice(0, match.index));
  if (tagged === undefined && !before.every((line) => isFrame(line) || saysNone(line))) return 'found';
  const verdict = verdictOnText(fenced ?? tagged ?? trailing!, depth + 1);
  return before.length === 0 || verdict === 'empty' ? verdict : 'found';
}

function verdictOnText(text: string, depth: number): Verdict {
  if (depth > DEEPEST_WRAPPING) return 'found';
  if (OPENS_JSON.test(text)) {
    const value = isWorthParsing(text) ? parsed(text) : undefined;
    return value === undefined ? 'found' : verdictOnValue(value, text, depth);
  }
  if (text.length > LONGEST_PARSED) return textReportsFailure(text) ? { text } : 'found';
  if (BLANK.test(text) || saysNothingFound(text) || isOnlyAHeader(text)) return 'empty';
  if (textReportsFailure(text)) return { text };
  if (OPENS_XML.test(text) && isEmptyXml(text)) return 'empty';
  if (text.length > LONGEST_EMPTY_ANSWER * 2) return 'found';
  const isPrinted = OPENS_PRINTED.test(text) && PRINTED_VERDICT.test(text);
  const value = isPrinted ? printedMembers(text) : JSON_STRING.test(text) ? parsed(text) : undefined;
  return value === undefined ? verdictOnSetApart(text, depth) : verdictOnValue(value, text, depth);
}

/** The text of a result that has a few text blocks and no other kind. */
function textOf(blocks: readonly unknown[]): string | undefined {
  if (blocks.length > MOST_BLOCKS) return undefined;
  let whole = '';
  for (const block of blocks) {
    const { type, text } = fieldsOf(block);
    if (type !== 'text' || typeof text !== 'string') return undefined;
    whole = whole === '' ? text : `${whole.slice(0, LONGEST_PARSED)}\n${text.slice(0, LONGEST_PARSED)}`;
  }
  return whole;
}

const isTask = (result: Fields): boolean => result.task !== undefined || result.taskId !== undefined;

/** Empty by its shape alone, with no word read. */
export function isBlankResult(result: Fields): boolean {
  const isBlank = (block: unknown): boolean => fieldsOf(block).type === 'text' && holdsNothing(fieldsOf(block).text);
  return !isTask(result) && holdsNothing(unwrapped(result.structuredContent)) && itemsOf(result.content).every(isBlank);
}

/** This runs for every successful call, so each step starts with a test that most answers fail at once. */
export function verdictOn(result: Fields, depth = 0): Verdict {
  const text = textOf(itemsOf(result.content));
  if (text === undefined || isTask(result)) return isBlankResult(result) ? 'empty' : 'found';
  const batchError = errorOfWholeBatch(text);
  if (batchError !== undefined) return { text: batchError };
  const { structuredContent } = result;
  const inner = unwrapped(structuredContent);
  if (holdsNothing(inner) && !Array.isArray(inner)) return verdictOnText(text, depth);
  return verdictOnValue(structuredContent, text, depth);
}
