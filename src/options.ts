import { CALLER_FROM_EXPECTED, callerSourceOf } from './methods/caller-source.js';
import { EFFECTS, type Effect } from './methods/effect.js';
import { isFields } from './methods/fields.js';
import type { HashKey } from './privacy/hash.js';
import { REDACT_EXPECTED, type RedactOptions } from './privacy/redact-options.js';

/** What the MCP SDKs know of an authenticated caller. */
export interface AuthInfo {
  readonly token: string;
  readonly clientId: string;
  readonly scopes: readonly string[];
  readonly extra?: Readonly<Record<string, unknown>> | undefined;
}

export interface McpInstrumentationOptions {
  /** Key for `args_hash`; use the same one on all replicas. Default: `MCP_SPANS_HASH_KEY`. */
  readonly hashKey?: HashKey | undefined;
  /** The id of the key or user that called. Default: `authInfo.clientId`. Never the token or part of it. */
  readonly callerId?: ((authInfo: AuthInfo) => unknown) | undefined;
  /** Where the caller's id is, in place of `callerId`: `header:x-tenant-id`, or `auth:extra.tenant` in `authInfo`. */
  readonly callerFrom?: string | undefined;
  /** Tool name to effect class, overriding the tool's annotations. */
  readonly effects?: Readonly<Record<string, Effect>> | undefined;
  /** More to remove, beside the built-in rules. */
  readonly redact?: RedactOptions | undefined;
  /** Adds the trace id to a failed call's reply. */
  readonly errorReference?: boolean | undefined;
  /** Whether a tool's result found nothing. Where it returns no boolean, the built-in rules decide. */
  readonly isEmpty?: ((tool: string, result: unknown) => boolean | undefined) | undefined;
  /** Methods to trace beside `tools/call` and `tools/list`. Default: `MCP_SPANS_METHODS`. */
  readonly methods?: 'all' | readonly string[] | undefined;
}

/** Labels for where a call landed. */
export interface InstrumentOptions {
  readonly connector?: string | undefined;
  readonly profile?: string | undefined;
}

/** For each option: what it must be, and the test of that. */
type Expectations = Readonly<Record<string, readonly [string, (value: unknown) => boolean]>>;

const isText = (value: unknown): boolean => typeof value === 'string' && value !== '';
const isFunction = (value: unknown): boolean => typeof value === 'function';

/** Throws on an unknown option or an unusable value. Values stay out of the message, as one may be a key. */
export function checkOptions(owner: string, options: unknown, expectations: Expectations): void {
  if (!isFields(options)) throw new TypeError(`mcp-spans: the options of ${owner} must be an object`);
  for (const [name, value] of Object.entries(options)) {
    const expectation = Object.hasOwn(expectations, name) ? expectations[name] : undefined;
    if (!expectation) {
      const known = Object.keys(expectations).join(', ');
      throw new TypeError(`mcp-spans: ${owner} has no option "${name}"; it takes ${known}`);
    }
    const [expected, accepts] = expectation;
    if (value !== undefined && !accepts(value)) throw new TypeError(`mcp-spans: ${name} must be ${expected}`);
  }
}

export const REDACT_OPTION: Expectations = {
  redact: [REDACT_EXPECTED, isFields],
};

export const INSTRUMENTATION_OPTIONS: Expectations = {
  hashKey: ['a non-empty string or bytes', (key) => isText(key) || (key instanceof Uint8Array && key.length > 0)],
  callerId: ['a function', isFunction],
  callerFrom: [CALLER_FROM_EXPECTED, (text) => callerSourceOf(text) !== undefined],
  effects: [
    `a plain object that maps tool names to one of ${EFFECTS.join(', ')}`,
    (effects) =>
      isFields(effects) &&
      !(effects instanceof Map) &&
      Object.values(effects).every((effect) => EFFECTS.includes(effect as Effect)),
  ],
  ...REDACT_OPTION,
  errorReference: ['true or false', (value) => typeof value === 'boolean'],
  isEmpty: ['a function', isFunction],
  methods: [
    '"all" or an array of method names',
    (list) => list === 'all' || (Array.isArray(list) && list.every(isText)),
  ],
};

export const INSTRUMENT_OPTIONS: Expectations = {
  connector: ['a non-empty string', isText],
  profile: ['a non-empty string', isText],
};
