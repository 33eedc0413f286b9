import { wordsOf } from './fields/classify-field.js';

export type Body = 'arguments' | 'result';

/** More to remove, beside the built-in rules. */
export interface RedactOptions {
  /** Field names, in any case style or plural, or patterns for them. Their values become `[redacted]`. */
  readonly fields?: readonly (string | RegExp)[] | undefined;
  /** Each match, in any string, key or number, becomes `[redacted]`. */
  readonly patterns?: readonly RegExp[] | undefined;
  /** Strict mode: a string or number stays only directly under one of these fields, and only if the rules keep it. */
  readonly allowFields?: readonly (string | RegExp)[] | undefined;
  /** For each tool named, the bodies not to keep at all, nor anything read from their text. */
  readonly tools?: Readonly<Record<string, Body | 'both'>> | undefined;
}

const isPattern = (item: unknown): boolean => item instanceof RegExp;
const isField = (item: unknown): boolean => isPattern(item) || (typeof item === 'string' && wordsOf(item).length > 0);
const isBodies = (item: unknown): boolean => item === 'arguments' || item === 'result' || item === 'both';
const isObject = (value: unknown): value is object => Object.prototype.toString.call(value) === '[object Object]';

type Expectation = readonly [expected: string, accepts: (value: unknown) => boolean];

const FIELD_LIST: Expectation = [
  'an array of field names or regular expressions',
  (list) => Array.isArray(list) && list.every(isField),
];

const EXPECTATIONS: ReadonlyMap<string, Expectation> = new Map([
  ['fields', FIELD_LIST],
  ['patterns', ['an array of regular expressions', (list) => Array.isArray(list) && list.every(isPattern)]],
  ['allowFields', FIELD_LIST],
  [
    'tools',
    [
      'a plain object that maps tool names to "arguments", "result" or "both"',
      (tools) => isObject(tools) && Object.values(tools).every(isBodies),
    ],
  ],
]);

export const REDACT_EXPECTED = 'an object with fields, patterns, allowFields or tools; scrubbing cannot be turned off';

/** Throws on options that cannot be used, as a misspelt one would otherwise remove nothing. */
export function checkRedactOptions(options: unknown): void {
  if (!isObject(options)) throw new TypeError(`mcp-spans: redact must be ${REDACT_EXPECTED}`);
  for (const [name, value] of Object.entries(options)) {
    const expectation = EXPECTATIONS.get(name);
    if (!expectation) {
      throw new TypeError(`mcp-spans: redact has no option "${name}"; it takes ${[...EXPECTATIONS.keys()].join(', ')}`);
    }
    const [expected, accepts] = expectation;
    if (value !== undefined && !accepts(value)) throw new TypeError(`mcp-spans: redact.${name} must be ${expected}`);
  }
}
