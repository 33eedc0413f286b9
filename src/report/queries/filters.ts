import { OUTCOMES, REASONS } from '../../methods/outcome.js';
import { UserError } from '../../user-error.js';
import type { Filter } from '../filter.js';
import { ENDINGS } from '../store/selection.js';
import type { GivenFilter, Spelling } from '../view/context.js';
import { choice, flag, integer, readArguments, repeatable, text, time, valuesIn, type Given } from './parameter.js';

/** Every question takes these. */
export const FILTERS = {
  since: time('Calls that started at or after: an age (30m, 12h, 7d) or an ISO time, UTC unless it has a zone'),
  until: time('Calls that started before'),
  tool: repeatable(text('name', 'The tool called, or the outline of one that was made up')),
  outcome: repeatable(
    choice('How the call ended; failed is any failure, with or without isError', [
      ...OUTCOMES,
      ...Object.keys(ENDINGS),
    ]),
  ),
  reason: repeatable(choice('Why it failed', REASONS)),
  status: repeatable(
    integer(
      'code',
      'The HTTP status of a refusal, or the one that an error states',
      /^[1-5]\d\d$/,
      'an HTTP status such as 429',
    ),
  ),
  retries: flag('Only calls that their server recorded as retries'),
  session: repeatable(text('id', 'The MCP session, or the conversation')),
  caller: repeatable(text('id', 'The key or user that called')),
  client: repeatable(text('name', "The MCP client's name")),
  server: repeatable(text('name', "The MCP server's name")),
  service: repeatable(text('name', "The resource's service.name")),
  release: repeatable(text('name', "Its service.version, or else the MCP server's version")),
  environment: repeatable(text('name', 'Its deployment.environment.name')),
  trace_id: text('id', 'The trace that the call belongs to'),
  request_id: text('id', 'The id from a request header, or the JSON-RPC id'),
};

export interface ReadFilter {
  readonly filter: Filter;
  readonly given: GivenFilter;
}

export const NO_FILTER: ReadFilter = { filter: {}, given: {} };

/** Passes over whatever else is given. An age counts back from now. */
export function readFilter(all: Given, spell: Spelling): ReadFilter {
  const names = Object.keys(all).filter((name) => Object.hasOwn(FILTERS, name) && valuesIn(all[name]).length > 0);
  const args = readArguments(FILTERS, Object.fromEntries(names.map((name) => [name, all[name]])), spell);
  if ((args.since ?? -Infinity) >= (args.until ?? Infinity)) {
    throw new UserError(`${spell('since')} must be earlier than ${spell('until')}.`);
  }
  const given = (names as (keyof typeof FILTERS)[]).flatMap((name): [string, GivenFilter[string]][] => {
    const texts = valuesIn(all[name]).map(String);
    if (FILTERS[name].type === 'flag') return args[name] ? [[name, true]] : [];
    return [[name, FILTERS[name].isRepeatable ? texts : (texts[0] as string)]];
  });
  const filter: Filter = {
    sinceMs: args.since,
    untilMs: args.until,
    tools: args.tool,
    outcomes: args.outcome,
    reasons: args.reason,
    statuses: args.status,
    onlyRetries: args.retries,
    sessions: args.session,
    callers: args.caller,
    clients: args.client,
    servers: args.server,
    services: args.service,
    releases: args.release,
    environments: args.environment,
    traceId: args.trace_id?.toLowerCase(),
    requestId: args.request_id?.toLowerCase(),
  };
  return { filter, given: Object.fromEntries(given) };
}
