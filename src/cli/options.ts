import { parseArgs, type ParseArgsConfig } from 'node:util';
import { OUTCOMES, REASONS } from '../methods/outcome.js';
import { ENDINGS, sessionIdsFor, type Filter } from '../report/filter.js';
import { reasonOf, UserError } from '../user-error.js';

const COMMON_OPTIONS = {
  help: { type: 'boolean', short: 'h' },
  json: { type: 'boolean' },
  header: { type: 'string', multiple: true },
  since: { type: 'string' },
  until: { type: 'string' },
  tool: { type: 'string', multiple: true },
  outcome: { type: 'string', multiple: true },
  caller: { type: 'string', multiple: true },
  client: { type: 'string', multiple: true },
  server: { type: 'string', multiple: true },
  service: { type: 'string', multiple: true },
  release: { type: 'string', multiple: true },
  environment: { type: 'string', multiple: true },
  session: { type: 'string', multiple: true },
  reason: { type: 'string', multiple: true },
  status: { type: 'string', multiple: true },
  'trace-id': { type: 'string' },
  'request-id': { type: 'string' },
} as const;

type Options = NonNullable<ParseArgsConfig['options']>;
type Parsed<Own extends Options> = ReturnType<
  typeof parseArgs<{ options: typeof COMMON_OPTIONS & Own; allowPositionals: true }>
>;

export type CommonValues = Parsed<Record<never, never>>['values'];

export const HEADERS_VARIABLE = 'MCP_SPANS_SOURCE_HEADERS';
/** A token, a colon, and printable ASCII. */
const HEADER = /^(?<name>[\w!#$%&'*+.^`|~-]+):(?<value>[\t -~]*)$/;
const TRACE_ID_PLACE = /\{trace_?id\}/i;
const HTTP_STATUS = /^[1-5]\d\d$/;
const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
const AGE = /^(\d+(?:\.\d+)?)([smhdw])$/;
const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?)?$/;

export function parseOptions<const Own extends Options>(args: string[], own: Own): Parsed<Own> {
  try {
    return parseArgs({ args, options: { ...COMMON_OPTIONS, ...own }, allowPositionals: true });
  } catch (error) {
    throw new UserError(`${reasonOf(error).split(/\.\s/)[0]}. See --help.`);
  }
}

export function sourcesFrom(positionals: readonly string[]): readonly string[] {
  if (positionals.length > 0) return positionals;
  throw new UserError(
    'Name a source: a span folder, an OTLP JSON file, a Jaeger or Tempo URL, or - for standard input.',
  );
}

/** A header may hold a secret, so an error never repeats one. */
export function headersFrom(flags: readonly string[] = [], env: NodeJS.ProcessEnv): [string, string][] {
  const inVariable = (env[HEADERS_VARIABLE] ?? '').split('\n').filter((line) => line.trim() !== '');
  const parse =
    (origin: string) =>
    (line: string): [string, string] => {
      const { name, value } = HEADER.exec(line.trim())?.groups ?? {};
      if (name === undefined || value === undefined) throw new UserError(`${origin} must be "Name: value", in ASCII.`);
      return [name, value.trim()];
    };
  return [...inVariable.map(parse(`Each line of ${HEADERS_VARIABLE}`)), ...flags.map(parse('--header'))];
}

export function filterFrom(values: CommonValues): Filter {
  const sinceMs = timeFrom('--since', values.since);
  const untilMs = timeFrom('--until', values.until);
  if ((sinceMs ?? -Infinity) >= (untilMs ?? Infinity)) throw new UserError('--since must be earlier than --until.');
  return {
    sinceMs,
    untilMs,
    tools: values.tool,
    outcomes: oneOf('--outcome', values.outcome, [...OUTCOMES, ...Object.keys(ENDINGS)]),
    reasons: oneOf('--reason', values.reason, REASONS),
    statuses: values.status?.map(statusFrom),
    sessions: values.session?.flatMap(sessionIdsFor),
    callers: values.caller,
    clients: values.client,
    servers: values.server,
    services: values.service,
    releases: values.release,
    environments: values.environment,
    traceId: values['trace-id']?.toLowerCase(),
    requestId: values['request-id']?.toLowerCase(),
  };
}

function oneOf(flag: string, given: string[] | undefined, known: readonly string[]): string[] | undefined {
  const unknown = given?.find((value) => !known.includes(value));
  if (unknown === undefined) return given;
  throw new UserError(`${flag} "${unknown}" is not one of ${known.join(', ')}.`);
}

function statusFrom(text: string): number {
  if (HTTP_STATUS.test(text)) return Number(text);
  throw new UserError(`--status takes an HTTP status such as 429, not "${text}".`);
}

export function healthFrom(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+(?:\.\d+)?$/.test(text) && Number(text) <= 100) return Number(text);
  throw new UserError(`--fail-under takes a health score from 0 to 100, not "${text}".`);
}

export function limitFrom(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) > 0) return Number(text);
  throw new UserError(`--limit takes a whole number above 0, not "${text}".`);
}

/** A time with no zone is UTC, as are the times that the commands print. */
export function timeFrom(flag: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const [, amount, unit = ''] = AGE.exec(text) ?? [];
  if (amount) return Date.now() - Math.round(Number(amount) * (UNIT_MS[unit] as number));

  const [, day, time = '00:00', zone = 'Z'] = ISO_TIME.exec(text) ?? [];
  const timeMs = day ? Date.parse(`${day}T${time}${zone}`) : NaN;
  // Date.parse alone would take February 30 for a day in March.
  if (day && !Number.isNaN(timeMs) && new Date(day).toISOString().startsWith(day)) return timeMs;
  throw new UserError(`${flag} takes an age (30m, 12h, 7d) or a time (2026-03-01, 2026-03-01T09:30Z), not "${text}".`);
}

export function releasesFrom(text: string): [before: string, after: string] {
  const [before, after, ...more] = text.split(',').map((release) => release.trim());
  if (before && after && before !== after && more.length === 0) return [before, after];
  throw new UserError(`--releases takes two different releases, as in 1.4.0,1.5.0, not "${text}".`);
}

export function traceLinkFrom(template: string | undefined): ((traceId: string) => string) | undefined {
  if (template === undefined) return undefined;
  const parts = template.split(TRACE_ID_PLACE);
  if (/^https?:\/\//i.test(template) && parts.length > 1) return (traceId) => parts.join(encodeURIComponent(traceId));
  throw new UserError('--trace-url takes an http or https URL with {trace_id} in it.');
}
