import { fieldsOf, isFields, itemsOf, type Fields } from '../../methods/fields.js';
import { isEmptyEnvelope, unwrapped } from '../empty/envelope.js';
import { isOnlyAHeader } from '../empty/table.js';
import { isFrame, LONGEST_EMPTY_ANSWER, sayNothingFound, saysNone } from '../empty/text.js';
import { isEmptyXml } from '../empty/xml.js';
import type { Evidence } from '../evidence.js';
import { intentOf } from '../intent.js';
import { errorOfWholeBatch } from '../unflagged/batch.js';
import { errorOfTranscript } from '../unflagged/command.js';
import { failureIn } from '../unflagged/json.js';
import { reportOf } from '../unflagged/object.js';
import { isMarkedError, reportFailure } from '../unflagged/text.js';
import { isWorthParsing, LONGEST_PARSED } from './json-prefilter.js';
import { linesOf, mayTell } from './line.js';
import { parsed, printedMembers } from './printed-values.js';

/**
 * What a result without `isError` amounts to. A `void` one is what a function gives that returns nothing. A failure
 * carries its words, and the object that holds them, if there is one.
 */
export type Verdict = 'found' | 'empty' | 'void' | { readonly text: string; readonly json?: unknown };

const MOST_BLOCKS = 8;
const DEEPEST_WRAPPING = 4;
/** A long answer that failed opens by saying so. */
const LONGEST_LABEL = 100;
const BLANK = /^\s*(?:(?:null|None|undefined|""|\{\s*\}|\[\s*(?:\[\]\s*)?\]|\(\)|set\(\))\s*)?$/;
const NO_ITEMS = /[[(]/;
const OPENS_JSON = /^\s{0,8}(?:\{(?!\s*\}| ?\w)|\[\s{0,8}(?:[{"'\d]|\[(?!\]\s*\])))/;
const SHOWS_NO_ITEMS = /\[0?\]/;
const JSON_STRING = /^"[^]+"$/;
const OPENS_XML = /^\s{0,8}<[?\w]/;
const OPENS_PRINTED = /^(?:[a-z]\w*[:=]|\w*[({])/;
const PRINTED_VERDICT = /[:=] ?(?:\[\]|[fF]alse|'?error)/;
/** Playwright's server goes on with the code that it ran, and the whole page. */
const RESULT_SECTION = /^### Result\n(?<section>[^]*?)(?:\n+### |$)/;
/** A value between a fence or tags that mark it as untrusted, or after a label and to the end. */
const SET_APART = [
  /^<(?<tag>untrusted[\w-]*)>\n(?<value>[^]*)\n<\/\k<tag>>/m,
  /^```\w*\n(?<value>[^`]*)\n```\s*(?![^])/m,
  /(?:^|(?<=: ))(?<value>\{\s*["'][^]*)/m,
];
const MAY_SET_APART = /```|<untrusted|\{\s*["']/;

function textIn(block: unknown): string | undefined {
  const { type, text, id } = fieldsOf(block);
  return type === 'text' && typeof text === 'string' && id === undefined ? text : undefined;
}

const isTextBlock = (block: unknown): boolean => textIn(block) !== undefined;

function holdsNothing(value: unknown): boolean {
  if (typeof value === 'string') return BLANK.test(value);
  if (typeof value !== 'object' || value === null) return value === null || value === undefined;
  if (Array.isArray(value)) return value.length === 0;
  for (const _ in value) return false;
  return true;
}

/** A statement that selects all columns, or names them, may find one that is called `error`. */
function isRow(item: Fields, call: Evidence): boolean {
  const { runs, source = '' } = intentOf(call);
  return runs === 'statement' && (source.includes('*') ? reportOf(item).others > 0 : /\berror/i.test(source));
}

/** A tool that must return a list puts its error, or its envelope, in one. */
function isLoneAnswer(list: readonly unknown[], call: Evidence): boolean {
  const item = fieldsOf(list[0]);
  const { id, error, errorCode, results } = item;
  if (list.length > 1 || id !== undefined) return false;
  const hasError = errorCode !== undefined || (typeof error === 'string' && error.includes(' '));
  return results !== undefined || (hasError && !isRow(item, call));
}

/** What a file, a page or a record says is not the tool's own failure. */
function isCited(inner: unknown, { content, data, value, items }: Fields): boolean {
  return (content ?? data ?? value ?? items) === inner;
}

function verdictOnValue(value: unknown, call: Evidence, depth: number): Verdict {
  if (typeof value === 'string') return verdictOnText(value, call, depth + 1);
  if (holdsNothing(value)) return Array.isArray(value) ? 'empty' : 'void';
  if (depth > DEEPEST_WRAPPING) return 'found';
  const failure = failureIn(value, call);
  if (failure !== undefined) return typeof failure === 'string' ? { text: failure } : { text: '', json: failure };
  if (Array.isArray(value)) {
    // A tool that returns a result's blocks, or a whole result, which its SDK then wraps again.
    if (isTextBlock(value[0])) return verdictOn({ content: value }, call, depth + 1);
    return isLoneAnswer(value, call) ? verdictOnValue(value[0], call, depth + 1) : 'found';
  }
  if (!isFields(value)) return 'found';
  if (isTextBlock(itemsOf(value.content)[0]) && value.id === undefined) return verdictOn(value, call, depth + 1);
  const inner = unwrapped(value);
  const verdict = inner === value ? 'found' : verdictOnValue(inner, call, depth + 1);
  if (typeof verdict === 'object' ? !isCited(inner, value) : verdict === 'empty') return verdict;
  return isEmptyEnvelope(value) ? 'empty' : verdict === 'void' ? verdict : 'found';
}

/** The verdict on a value that the text only introduces. */
function verdictOnSetApart(text: string, call: Evidence, depth: number): Verdict {
  const match = MAY_SET_APART.test(text) && SET_APART.map((pattern) => pattern.exec(text)).find(Boolean);
  if (!match) return 'found';
  const before = linesOf(text.slice(0, match.index));
  if (match.groups!.tag === undefined && !before.every((line) => isFrame(line) || saysNone(line))) return 'found';
  const verdict = verdictOnText(match.groups!.value!, call, depth + 1);
  return before.length === 0 || verdict === 'empty' ? verdict : 'found';
}

function verdictOnWords(text: string, call: Evidence): Verdict {
  const head = text.slice(0, LONGEST_EMPTY_ANSWER);
  if (isMarkedError(head)) return { text };
  const error = errorOfWholeBatch(text) ?? errorOfTranscript(text, call);
  if (error !== undefined) return { text: error };
  const isShort = text.length <= LONGEST_EMPTY_ANSWER;
  const isWorthReading = isShort ? mayTell(text) || SHOWS_NO_ITEMS.test(text) : mayTell(text.slice(0, LONGEST_LABEL));
  if (!isWorthReading) return 'found';
  const lines = linesOf(head);
  if (isShort && sayNothingFound(lines)) return 'empty';
  return reportFailure(lines, text.length) ? { text } : 'found';
}

/** A browser's console, and what the caller's script returned, speak of the page and not of the tool. */
function verdictOnSection(section: string, call: Evidence, depth: number): Verdict {
  const verdict = verdictOnText(section, call, depth + 1);
  return typeof verdict === 'string' || /^\w/.test(section) ? verdict : 'found';
}

function verdictOnText(text: string, call: Evidence, depth: number): Verdict {
  if (depth > DEEPEST_WRAPPING) return 'found';
  if (OPENS_JSON.test(text)) {
    const value = isWorthParsing(text) ? parsed(text) : undefined;
    return value === undefined ? 'found' : verdictOnValue(value, call, depth);
  }
  if (BLANK.test(text)) return NO_ITEMS.test(text) ? 'empty' : 'void';
  const section = text[0] === '#' ? RESULT_SECTION.exec(text.slice(0, LONGEST_PARSED))?.groups?.section : undefined;
  if (section !== undefined) return verdictOnSection(section, call, depth);
  const worded = verdictOnWords(text, call);
  if (worded !== 'found' || text.length > LONGEST_PARSED) return worded;
  if (isOnlyAHeader(text) || (OPENS_XML.test(text) && isEmptyXml(text))) return 'empty';
  if (text.length > LONGEST_EMPTY_ANSWER * 2) return 'found';
  const isPrinted = OPENS_PRINTED.test(text) && PRINTED_VERDICT.test(text);
  const value = isPrinted ? printedMembers(text) : JSON_STRING.test(text) ? parsed(text) : undefined;
  return value === undefined ? verdictOnSetApart(text, call, depth) : verdictOnValue(value, call, depth);
}

/** The text of a result that has a few text blocks and no other kind. Python's SDK gives each item of a list a block. */
function textOf(blocks: readonly unknown[]): string | undefined {
  if (blocks.length === 1) return textIn(blocks[0]);
  const texts = blocks.length > MOST_BLOCKS ? undefined : blocks.map(textIn);
  if (!texts?.every((text) => text !== undefined)) return undefined;
  const heads = texts.map((text) => text.slice(0, LONGEST_PARSED));
  return heads.length > 0 && heads.every((text) => text.startsWith('{')) ? `[${heads.join()}]` : heads.join('\n');
}

const isTask = (result: Fields): boolean => result.task !== undefined || result.taskId !== undefined;

/** Empty by its shape alone, with no word read. */
export function isBlankResult(result: Fields): boolean {
  const isBlank = (block: unknown): boolean => isTextBlock(block) && holdsNothing(textIn(block));
  return !isTask(result) && holdsNothing(unwrapped(result.structuredContent)) && itemsOf(result.content).every(isBlank);
}

/** This runs for every successful call, so each step starts with a test that most answers fail at once. */
export function verdictOn(result: Fields, call: Evidence, depth = 0): Verdict {
  const { content, structuredContent } = result;
  const text = textOf(itemsOf(content));
  if (text === undefined || isTask(result)) return isBlankResult(result) ? 'empty' : 'found';
  const inner = unwrapped(structuredContent);
  if (holdsNothing(inner) && text !== '') {
    const verdict = verdictOnText(text, call, depth);
    return Array.isArray(inner) && typeof verdict === 'string' ? 'empty' : verdict;
  }
  const batchError = errorOfWholeBatch(text);
  if (batchError !== undefined) return { text: batchError };
  const verdict = verdictOnValue(structuredContent, call, depth);
  if (typeof verdict === 'object' || typeof inner !== 'object' || OPENS_JSON.test(text)) return verdict;
  // Beside structured content of another shape, the text may be all that tells of a failure.
  const worded = fieldsOf(structuredContent).content === text ? 'found' : verdictOnWords(text, call);
  return typeof worded === 'object' ? worded : verdict;
}
