import { parseArgs, type ParseArgsConfig } from 'node:util';
import { isOutcome, OUTCOMES } from '../methods/outcome.js';
import type { Filter } from '../report/filter.js';
import { reasonOf, UserError } from '../report/user-error.js';

const COMMON_OPTIONS = {
  help: { type: 'boolean', short: 'h' },
  json: { type: 'boolean' },
  since: { type: 'string' },
  until: { type: 'string' },
  tool: { type: 'string', multiple: true },
  outcome: { type: 'string', multiple: true },
  caller: { type: 'string', multiple: true },
  client: { type: 'string', multiple: true },
  server: { type: 'string', multiple: true },
  'trace-id': { type: 'string' },
  'request-id': { type: 'string' },
} as const;

type Options = NonNullable<ParseArgsConfig['options']>;
type Parsed<Own extends Options> = ReturnType<
  typeof parseArgs<{ options: typeof COMMON_OPTIONS & Own; allowPositionals: true }>
>;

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
  throw new UserError('Name a source: a span folder, an OTLP JSON file, a Jaeger URL, or - for standard input.');
}

export function filterFrom(values: Parsed<Record<never, never>>['values']): Filter {
  const unknown = values.outcome?.find((outcome) => !isOutcome(outcome));
  if (unknown !== undefined) throw new UserError(`--outcome "${unknown}" is not one of ${OUTCOMES.join(', ')}.`);
  const sinceMs = timeFrom('--since', values.since);
  const untilMs = timeFrom('--until', values.until);
  if ((sinceMs ?? -Infinity) >= (untilMs ?? Infinity)) throw new UserError('--since must be earlier than --until.');
  return {
    sinceMs,
    untilMs,
    tools: values.tool,
    outcomes: values.outcome,
    callers: values.caller,
    clients: values.client,
    servers: values.server,
    traceId: values['trace-id']?.toLowerCase(),
    requestId: values['request-id']?.toLowerCase(),
  };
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
function timeFrom(flag: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const [, amount, unit = ''] = AGE.exec(text) ?? [];
  if (amount) return Date.now() - Math.round(Number(amount) * (UNIT_MS[unit] as number));

  const [, day, time = '00:00', zone = 'Z'] = ISO_TIME.exec(text) ?? [];
  const timeMs = day ? Date.parse(`${day}T${time}${zone}`) : NaN;
  // Date.parse alone would take February 30 for a day in March.
  if (day && !Number.isNaN(timeMs) && new Date(day).toISOString().startsWith(day)) return timeMs;
  throw new UserError(`${flag} takes an age (30m, 12h, 7d) or a time (2026-03-01, 2026-03-01T09:30Z), not "${text}".`);
}
