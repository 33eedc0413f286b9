import { callerSourceOf, type CallerSource } from '../methods/caller-source.js';
import type { BodyCapture } from '../methods/record.js';
import type { ReadingSettings } from '../methods/row.js';
import { MethodSelection } from '../methods/selection.js';
import type { McpInstrumentationOptions } from '../options.js';
import { ArgsHasher } from '../privacy/hash.js';
import { Redaction } from '../privacy/redaction.js';
import { guard } from './diagnostics.js';

export interface Settings extends ReadingSettings {
  readonly methods: MethodSelection;
  readonly callerId: ((authInfo: never) => unknown) | undefined;
  readonly callerFrom: CallerSource | undefined;
  readonly errorReference: boolean;
  /** Whether trace context is added to the requests that we send. */
  readonly propagates: boolean;
}

/** A user's function that is async gives no answer, and its rejection must not bring the process down. */
function guarded<Args extends unknown[]>(name: string, ask: (...args: Args) => unknown): (...args: Args) => unknown {
  return (...args) => {
    const answer = guard(name, () => ask(...args));
    if (answer instanceof Promise) answer.catch(() => {});
    return answer;
  };
}

/** Options that are checked already, with the variables that stand in for them. Throws on what cannot be used. */
export function settingsFrom(
  options: McpInstrumentationOptions,
  captureBodies: ((rules: Redaction) => BodyCapture) | undefined,
  variables: NodeJS.ProcessEnv,
): Settings {
  if (options.callerId && options.callerFrom) throw new TypeError('mcp-spans: give callerId or callerFrom, not both');
  const key = options.hashKey ?? (variables.MCP_SPANS_HASH_KEY || undefined);
  const rules = Redaction.from(options.redact);
  const isEmpty = options.isEmpty && guarded('isEmpty', options.isEmpty);
  return {
    rules,
    // Beside a scrubbed body, an unkeyed hash would let the masked value be guessed.
    hasher: key === undefined && captureBodies ? ArgsHasher.withProcessKey() : ArgsHasher.withKey(key),
    bodies: captureBodies?.(rules),
    effects: new Map(Object.entries(options.effects ?? {})),
    isEmpty:
      isEmpty &&
      ((tool, result): boolean | undefined => {
        const answer = isEmpty(tool, result);
        return typeof answer === 'boolean' ? answer : undefined;
      }),
    methods: new MethodSelection(options.methods, variables.MCP_SPANS_METHODS),
    callerId: options.callerId && guarded('callerId', options.callerId),
    callerFrom: callerSourceOf(options.callerFrom),
    errorReference: options.errorReference ?? false,
    propagates: variables.OTEL_PROPAGATORS?.trim().toLowerCase() !== 'none',
  };
}
