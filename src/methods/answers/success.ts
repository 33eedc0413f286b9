import { fieldsOf, isFields, itemsOf, type Fields } from '../fields.js';
import { isEmptyEnvelope, unwrapped } from './empty-envelope.js';
import { isOnlyAHeader } from './empty-table.js';
import { saysNothingFound } from './empty-wording.js';
import { either } from './patterns.js';
import { objectReportsFailure } from './unflagged-object.js';
import { textReportsFailure } from './unflagged-text.js';

/** What a result without `isError` amounts to. A failure carries the JSON of its text, if that was parsed. */
export type Verdict = 'found' | 'empty' | { readonly text: string; readonly json?: unknown };

const LONGEST_PARSED = 4_096;
const MOST_BLOCKS = 3;
const BLANK = /^\s*(?:(?:\[\s*\]|\{\s*\}|null)\s*)?$/;
const OPENS_JSON = /^\s{0,8}(?:\{(?!\s*\})|\[\s{0,8}[{["\d])/;
const PYTHON_DICT = /^\{'/;
const FENCED = /^```\w*\n(?<inside>[^`]*)\n```\s*$/;
/** A failure says so near its start. */
const LONGEST_HEAD = 300;
const VERDICT_MEMBER = either([
  /["'](?:ok|success|successful|found)["']: ?[fF]alse/,
  /["'](?:errors?|errcode|isError|[eE]rror[ _]?[mM]essages?)["']: ?[^nN ]/,
  /"(?:message|msg|detail)":|"status": ?"(?:[eE][rR]|[fF][aA])/,
  /": ?(?:null|""|\{\s*\})[\s}]*\}\s*$/,
]);
const OPENS_A_RECORD = /^\s*\{\s*"(?:id|uuid|number)":/;

function holdsNothing(value: unknown): boolean {
  if (typeof value === 'string') return BLANK.test(value);
  if (typeof value !== 'object' || value === null) return value === null || value === undefined;
  if (Array.isArray(value)) return value.length === 0;
  for (const _ in value) return false;
  return true;
}

/** Near enough for a dictionary that Python printed; one with a quote inside a string does not parse. */
function asJson(dictionary: string): string {
  return dictionary
    .replaceAll("'", '"')
    .replace(/(?<=: )(?:None|True|False)\b/g, (word) => (word === 'None' ? 'null' : word.toLowerCase()));
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(PYTHON_DICT.test(text) ? asJson(text) : text);
  } catch {
    return undefined;
  }
}

/** Most JSON can be neither empty nor a failure, and is not parsed. */
function isWorthParsing(json: string): boolean {
  if (json.length > LONGEST_PARSED || json.startsWith('[')) return false;
  if (OPENS_A_RECORD.test(json)) return json.includes('"error"');
  return VERDICT_MEMBER.test(json.slice(0, LONGEST_HEAD)) || json.includes('[]') || json.includes('[ ]');
}

function verdictOnValue(value: unknown, text: string): Verdict {
  if (objectReportsFailure(value)) return { text, json: value };
  return holdsNothing(unwrapped(value)) || isEmptyEnvelope(value) ? 'empty' : 'found';
}

function verdictOnText(text: string): Verdict {
  if (OPENS_JSON.test(text)) {
    const value = isWorthParsing(text) ? parsed(text) : undefined;
    return value === undefined ? 'found' : verdictOnValue(value, text);
  }
  if (BLANK.test(text) || saysNothingFound(text) || isOnlyAHeader(text)) return 'empty';
  const fenced = text.length <= LONGEST_PARSED ? FENCED.exec(text)?.groups?.inside : undefined;
  if (fenced !== undefined) return verdictOnText(fenced);
  return textReportsFailure(text) ? { text } : 'found';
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
export function verdictOn(result: Fields): Verdict {
  const text = textOf(itemsOf(result.content));
  if (text === undefined || isTask(result)) return isBlankResult(result) ? 'empty' : 'found';
  const { structuredContent } = result;
  if (structuredContent === undefined) return verdictOnText(text);
  const inner = unwrapped(structuredContent);
  if (typeof inner === 'string') {
    const verdict = verdictOnText(inner || text);
    // What a file or a page says is not the tool's own failure.
    return typeof verdict === 'object' && fieldsOf(structuredContent).content === inner ? 'found' : verdict;
  }
  if (holdsNothing(inner)) return Array.isArray(inner) ? 'empty' : verdictOnText(text);
  const value = isFields(inner) && fieldsOf(structuredContent).data === undefined ? inner : structuredContent;
  if (objectReportsFailure(value)) return { text, json: OPENS_JSON.test(text) ? value : undefined };
  return isEmptyEnvelope(value) ? 'empty' : 'found';
}
