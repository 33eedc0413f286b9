import type { Fields } from '../../methods/fields.js';

const PYTHON_START = /^\[?\{'/;
const PYTHON_TOKEN = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\b(?:None|True|False)\b|\([\d, ]+\)/g;
const CONSTANTS: ReadonlyMap<string, unknown> = new Map<string, unknown>([
  ['none', null],
  ['null', null],
  ['nil', null],
  ['true', true],
  ['false', false],
  ['[]', []],
  ['{}', {}],
]);
const QUOTED = /^["'(]/;

function scalarOf(token: string): unknown {
  // A tuple of numbers, such as a range, is as good as a string.
  if (QUOTED.test(token)) return token.slice(1, -1);
  const constant = CONSTANTS.get(token.toLowerCase());
  if (constant !== undefined) return constant;
  return Number.isNaN(Number(token)) ? token : Number(token);
}

const asJson = (python: string): string => python.replace(PYTHON_TOKEN, (token) => JSON.stringify(scalarOf(token)));

/** The value of JSON, or of a dictionary that Python printed. */
export function parsed(text: string): unknown {
  try {
    return JSON.parse(PYTHON_START.test(text) ? asJson(text) : text);
  } catch {
    return undefined;
  }
}

/** `name: value` or `name=value`. Where an object opens there is no value. */
const MEMBER =
  /\b(?<name>[a-z]\w{0,40})(?::(?=\s|$)|=) *(?<value>'[^'\n]*'|"[^"\n]*"|\[\]|\{\}|(?:(?! \w+=)[^\n,()[\]{}])*)/g;
const PUNCTUATION_ALONE = /^(?:\w+(?=[({]))?[\s,(){}]*$/;

/**
 * The members of an object in YAML, or as a language prints one: `Page(items=[], total=0)`, `{ items: [] }`. Nested
 * members are lifted to the top. Undefined if the text has anything else, such as a list with an item.
 */
export function printedMembers(text: string): Fields | undefined {
  if (!PUNCTUATION_ALONE.test(text.replace(MEMBER, ''))) return undefined;
  const members = Array.from(text.matchAll(MEMBER), ({ groups }) => [groups!.name!, groups!.value!.trim()] as const);
  return Object.fromEntries(members.filter(([, value]) => value).map(([name, value]) => [name, scalarOf(value)]));
}
