import { parseArgs, type ParseArgsConfig } from 'node:util';
import type { McpInstrumentationOptions } from '../../options.js';
import { reasonOf, UserError } from '../../user-error.js';
import type { TracingSetup } from '../../relay/setup.js';
import { say } from '../../relay/process.js';
import { withFlags } from './variables.js';

/** For `parseArgs`. `proxy` and `setup` take them too. */
export const WRAP_OPTIONS = {
  dir: { type: 'string' },
  'max-mb': { type: 'string' },
  days: { type: 'string' },
  endpoint: { type: 'string' },
  service: { type: 'string' },
  config: { type: 'string' },
  dimensional: { type: 'boolean', default: false },
  propagate: { type: 'boolean', default: false },
} as const;

const COMMON_OPTIONS = { help: { type: 'boolean', short: 'h' }, ...WRAP_OPTIONS } as const;

const VARIABLE_OF_FLAG = {
  dir: 'MCP_SPANS_DIR',
  'max-mb': 'MCP_SPANS_MAX_MB',
  days: 'MCP_SPANS_DAYS',
  endpoint: 'OTEL_EXPORTER_OTLP_ENDPOINT',
  service: 'OTEL_SERVICE_NAME',
  config: 'MCP_SPANS_CONFIG',
} as const;

type Options = NonNullable<ParseArgsConfig['options']>;
type Parsed<Own extends Options> = ReturnType<
  typeof parseArgs<{ options: typeof COMMON_OPTIONS & Own; allowPositionals: true }>
>;
export type WrapFlags = ReturnType<typeof parseArgs<{ options: typeof WRAP_OPTIONS }>>['values'];

export function parseFlags<const Own extends Options>(args: string[], own: Own): Parsed<Own> {
  try {
    return parseArgs({ args, options: { ...COMMON_OPTIONS, ...own }, allowPositionals: true });
  } catch (error) {
    const flags = Object.keys({ ...own, ...COMMON_OPTIONS }).map((name) => `--${name}`);
    throw new UserError(`${reasonOf(error).split(/\.\s/)[0]}. The options are ${flags.join(', ')}.`);
  }
}

/** The value stays out of the message: a URL may hold a key. */
export function httpUrlFrom(flag: string, text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url;
  throw new UserError(`${flag} takes a URL that starts with http:// or https://.`);
}

/** The variables that the flags stand for. Throws on a value that is malformed. */
export function variablesOf(flags: WrapFlags): Record<string, string> {
  const variables: Record<string, string> = {};
  for (const [flag, variable] of Object.entries(VARIABLE_OF_FLAG)) {
    const value = flags[flag as keyof typeof VARIABLE_OF_FLAG];
    if (value?.trim() === '') throw new UserError(`--${flag} is empty.`);
    if (value !== undefined) variables[variable] = value;
  }
  if (flags.endpoint) httpUrlFrom('--endpoint', flags.endpoint);
  for (const flag of ['max-mb', 'days'] as const) {
    const value = flags[flag];
    if (value && !(Number(value) > 0 && Number.isFinite(Number(value))))
      throw new UserError(`--${flag} takes a number above 0, not "${value}".`);
  }
  return variables;
}

/** Throws on what tracing would refuse later. The code that checks is loaded only if there is something to check. */
async function optionsFrom({
  MCP_SPANS_CONFIG,
  MCP_SPANS_METHODS,
}: NodeJS.ProcessEnv): Promise<McpInstrumentationOptions> {
  const path = MCP_SPANS_CONFIG?.trim();
  const options = path ? (await import('../../config-file.js')).optionsFromConfigFile(path) : {};
  if (options.methods ?? MCP_SPANS_METHODS) {
    const { MethodSelection } = await import('../../methods/selection.js');
    new MethodSelection(options.methods, MCP_SPANS_METHODS);
  }
  return options;
}

/** The flags stay ours: the server's environment does not get them. */
export async function setupFrom(flags: WrapFlags, hasHeaders = false): Promise<TracingSetup> {
  const variables = withFlags(process.env, variablesOf(flags));
  const options = await optionsFrom(variables).catch(({ message }: Error) => {
    throw new UserError(message.replace(/^mcp-spans: /, ''));
  });
  if (options.errorReference) say('errorReference is not used: replies pass as they are');
  if (options.callerFrom && !(hasHeaders && options.callerFrom.startsWith('header:'))) {
    say(
      `callerFrom is not used: ${hasHeaders ? 'proxy verifies no token, so name a header' : 'stdio has no headers or tokens'}`,
    );
  }
  return { variables, options, dimensional: flags.dimensional, propagate: flags.propagate };
}
