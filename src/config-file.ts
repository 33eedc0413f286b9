import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { isFields, type Fields } from './methods/fields.js';
import { checkOptions, INSTRUMENTATION_OPTIONS, type McpInstrumentationOptions } from './options.js';
import { checkRedactOptions } from './privacy/redact-options.js';

const { callerId: _callerId, isEmpty: _isEmpty, ...JSON_OPTIONS } = INSTRUMENTATION_OPTIONS;

/** A regular expression as JavaScript writes it, which is the way to give it flags. */
const BETWEEN_SLASHES = /^\/(?<source>.+)\/(?<flags>[gimsuv]*)$/s;
const LEADING_TILDE = /^~(?=$|[/\\])/;

/** The errors of `JSON.parse` and `RegExp` quote their input, and the file may hold `hashKey`. */
function orFail<T>(step: () => T, cause: string): T {
  try {
    return step();
  } catch {
    throw new Error(cause);
  }
}

function patternFrom(text: string, place: string): RegExp {
  const { source = text, flags = '' } = BETWEEN_SLASHES.exec(text)?.groups ?? {};
  // Without the flag, `\p{L}` would match those letters and nothing else.
  const needsUnicode = /\\p\{/i.test(source) && !/[uv]/.test(flags);
  return orFail(() => new RegExp(source, needsUnicode ? `${flags}u` : flags), `${place} is not a regular expression`);
}

/** Every string in `patterns` is a pattern; in a list of fields, those between slashes are. */
function withPatterns(redact: Fields): Fields {
  const compiled = Object.entries(redact).map(([option, list]) => {
    if (!Array.isArray(list)) return [option, list];
    const isPattern = (item: unknown): item is string =>
      typeof item === 'string' && (option === 'patterns' || BETWEEN_SLASHES.test(item));
    return [option, list.map((item, at) => (isPattern(item) ? patternFrom(item, `redact.${option}[${at}]`) : item))];
  });
  return Object.fromEntries(compiled) as Fields;
}

function optionsIn(bytes: Uint8Array): McpInstrumentationOptions {
  const text = orFail(() => new TextDecoder('utf-8', { fatal: true }).decode(bytes), 'it is not saved as UTF-8');
  if (text.trim() === '') throw new Error('it is empty');
  const options = orFail((): unknown => JSON.parse(text), 'it is not valid JSON (no comments or trailing commas)');
  if (!isFields(options)) throw new Error('it must hold a JSON object');
  checkOptions('the file', options, JSON_OPTIONS);
  if (!isFields(options.redact)) return options;
  const redact = withPatterns(options.redact);
  checkRedactOptions(redact);
  return { ...options, redact };
}

/** The options in a JSON file, such as `MCP_SPANS_CONFIG` names. Throws an error that gives the cause. */
export function optionsFromConfigFile(path: string): McpInstrumentationOptions {
  try {
    return optionsIn(readFileSync(path.replace(LEADING_TILDE, () => homedir())));
  } catch (error) {
    const cause = (error as Error).message.replace(/^mcp-spans: /, '');
    throw new Error(`mcp-spans: cannot use the configuration file ${path}: ${cause}`, { cause: error });
  }
}
