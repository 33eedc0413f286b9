import { parseEmbedded } from '../../privacy/embedded-json.js';
import { fieldsOf, isFields, itemsOf, type Fields } from '../../methods/fields.js';
import { withoutWrappers } from '../wording/sdks.js';

/** What a failure says of itself, wherever the reply or the throw put it. None of it is safe to export. */
export interface Complaint {
  readonly message: string;
  /** From the error's own members that are made for a code, the outermost first. */
  readonly codes: readonly unknown[];
  /** Every code, class or kind of error that it names. */
  readonly kinds: readonly unknown[];
  /** From members that may hold an HTTP status. */
  readonly statuses: readonly unknown[];
  /** The fields of a web framework's validation error, which lists messages under each. */
  readonly fields: readonly string[];
}

export const LONGEST_ERROR_TEXT = 8_192;
const LONGEST_MESSAGE = 1_500;
const MOST_BLOCKS = 4;
const DEEPEST_NESTING = 3;
/** The SDK puts its code before a message, and Playwright's server a heading. */
const PREFIX = /^(?:MCP error -?\d+: |#+ (?:Error|Result)\n+)+/;
/** `API error 403: `, and then the JSON that the service answered with. Without a status it must open as an error. */
const BEFORE_A_RESPONSE_BODY = /^[^{"']{0,120}(?:\b[45]\d\d\b[^{"']{0,80}(?=\{\s*")|(?=\{\s*"errors?"))/;
const PYTHON_TRACEBACK = 'Traceback (most recent call last):';

const RAISED = /^[\w.]+(?:Error|Exception)\b/;

const INNER_ERRORS = ['error', 'Error', 'errors', 'cause', 'extensions'];
/** These may hold an upstream's error, but also any record. */
const INNER_OBJECTS = [...INNER_ERRORS, 'response', 'result', 'outcome', 'data', 'body', 'detail'];
const CODES = ['error_code', 'errorCode', 'code', 'error'];
const KINDS = ['name', 'type', 'error_type', 'errorType', 'Code', '__type', 'category', 'status', 'reason'];
const STATUSES = ['status', 'statusCode', 'status_code', 'httpStatus', 'http_status', 'httpStatusCode', 'code'];
const MESSAGES =
  `error message Message msg errmsg error_message errorMessage errorMessages error_description error_summary errors
  error_msg err_msg err exception Error title detail details description reason info stderr`.split(/\s+/);

/** The head of an error's message, or of a result's first text blocks. */
export function errorTextOf(reply: Fields): string {
  const blocks = itemsOf(fieldsOf(reply.result).content).slice(0, MOST_BLOCKS);
  const texts = [fieldsOf(reply.error).message, ...blocks.map((block) => fieldsOf(block).text)];
  const heads = texts.filter((text) => typeof text === 'string').map((text) => text.slice(0, LONGEST_ERROR_TEXT));
  return heads.join('\n').slice(0, LONGEST_ERROR_TEXT).replace(PREFIX, '');
}

const firstOf = (value: unknown): unknown => (Array.isArray(value) ? value[0] : value);

/** An object that describes an error, and those inside it. */
function holdersIn(value: unknown, through = INNER_OBJECTS, depth = 0): Fields[] {
  const holder = firstOf(value);
  if (!isFields(holder)) return [];
  if (depth === DEEPEST_NESTING) return [holder];
  return [holder, ...through.flatMap((name) => holdersIn(holder[name], through, depth + 1))];
}

function membersOf(holders: readonly Fields[], names: readonly string[]): unknown[] {
  return holders.flatMap((holder) => names.map((name) => holder[name])).filter((value) => value !== undefined);
}

/** One to a line, leaving out what only repeats another. */
function messagesOf(holders: readonly Fields[]): string {
  let lines = '';
  for (const message of membersOf(holders, MESSAGES).map(firstOf)) {
    const head = typeof message === 'string' ? message.slice(0, LONGEST_MESSAGE) : '';
    if (lines.length < LONGEST_MESSAGE && !lines.includes(head)) lines += `${head}\n`;
  }
  return lines;
}

function failingFieldsIn(errors: unknown): string[] {
  const members = Object.entries(fieldsOf(errors));
  const isMessage = (item: unknown): boolean => typeof item === 'string' && item.includes(' ');
  return members.every(([, value]) => isMessage(itemsOf(value)[0])) ? members.map(([name]) => name) : [];
}

/** A traceback ends with its error, and before that quotes source code. */
function withoutTraceback(text: string): string {
  const start = text.indexOf(PYTHON_TRACEBACK);
  if (start < 0) return text;
  const unindented: string[] = text.slice(start).match(/^\S.*/gm) ?? [];
  return text.slice(0, start) + (unindented.findLast((line) => RAISED.test(line)) ?? unindented.at(-1) ?? '');
}

/** Parsers and databases repeat the caller's line, and point into it from the next. */
const POINTED_AT = /^.*\n[ |]*\^[\^~ ]*$/gm;
/** Python prints an exception with several arguments as a tuple, and the first is its message. */
const FIRST_OF_TUPLE = /^\((?:\d+, b?)?(?<mark>['"])(?<message>.{8,}?)\k<mark>(?:, |\)$)/;
/** It prints a KeyError in quotation marks, even one that was raised with a sentence. */
const QUOTED_SENTENCE = /^(?<mark>['"])(?!.*\k<mark>.)(?<message>[A-Z].*(?: not (?:found|exist)\b.*| \S+\.))\k<mark>$/;
/** GitPython repeats the command, and puts marks around all that git said. */
const FAILED_COMMAND = /Cmd\('[^'\n]*'\) failed due to: .*\n +cmdline: [^]*\n +stderr: '(?<message>[^]+)'$/;

/** `json` is what the text holds, for a caller that has parsed it already. */
export function complaintOf(reply: Fields, text: string, thrown: unknown, json?: unknown): Complaint {
  const result = fieldsOf(reply.result);
  const own = withoutWrappers(text)
    .replace(PREFIX, '')
    .trim()
    .replace(FIRST_OF_TUPLE, '$<message> ')
    .replace(QUOTED_SENTENCE, '$<message>')
    .replace(FAILED_COMMAND, '$<message>');
  const preface = json === undefined ? (BEFORE_A_RESPONSE_BODY.exec(own)?.[0] ?? '') : '';
  // Advice may follow a service's answer.
  const body = preface ? own.slice(preface.length, own.lastIndexOf('}') + 1 || undefined) : own;
  const parsed = json ?? parseEmbedded(body)?.value;
  const attached = [result.structuredContent, result._meta, fieldsOf(reply.error).data];
  const [inText, inThrow] = [holdersIn(parsed), holdersIn(thrown)];
  const beside = attached.flatMap((value) => holdersIn(value));
  const errors = [...attached, parsed, thrown].flatMap((value) => holdersIn(value, INNER_ERRORS));
  const holders = [...beside, ...inText, ...inThrow];
  const inJson = messagesOf(inText);
  const message = (inJson && preface + inJson) || own || messagesOf(beside) || text;
  return {
    message: withoutTraceback(message).slice(0, LONGEST_MESSAGE).replace(POINTED_AT, '').trim(),
    codes: membersOf(errors, CODES),
    kinds: [...inThrow.map((error) => error.constructor?.name), ...membersOf(holders, [...CODES, ...KINDS])],
    statuses: membersOf(holders, STATUSES),
    fields: failingFieldsIn(inJson ? fieldsOf(parsed).errors : parsed),
  };
}
