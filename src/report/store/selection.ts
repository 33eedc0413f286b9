import { hasFailed, releaseOf } from '../call.js';
import { reasonIn } from '../failure-kind.js';
import { allows, sessionIdsFor, type Filter } from '../filter.js';
import type { Ending } from '../input/parts.js';
import { fingerprint, keyOf } from '../input/fingerprint.js';
import { between, where, whereLabel, type Rows } from './rows.js';
import type { NamedRoute, Table } from './table.js';

/** What a filter on outcomes takes beside the outcomes themselves. */
export const ENDINGS = {
  empty: ({ isEmpty }) => isEmpty === true,
  failed: hasFailed,
} satisfies Record<string, (ending: Ending) => boolean>;

type IdName = keyof Table['keys'];

/** The rows that meet every filter. */
export function select(table: Table, rows: Rows, ...filters: readonly Filter[]): Rows {
  return filters.reduce(
    (left, filter) => meeting(table, between(table, left, filter.sinceMs, filter.untilMs), filter),
    rows,
  );
}

/** But for its period, and so in any order. */
export function meeting(table: Table, all: Rows, filter: Filter): Rows {
  const { tools, servers, services, releases, environments, clients, callers, sessions, traceId, requestId } = filter;
  let rows = all;
  if (sessions) rows = inSessions(table, rows, sessions);
  if (traceId !== undefined) rows = where(rows, hasId(table, ['traceId'], traceId));
  if (requestId !== undefined) rows = where(rows, hasId(table, ['requestId', 'jsonRpcId'], requestId));
  if (callers) rows = whereLabel(rows, table.caller, (caller) => allows(callers, caller));
  if (tools) rows = toTools(table, rows, tools);
  if (servers ?? services ?? releases ?? environments ?? clients) {
    rows = whereLabel(rows, table.route, (route) => allowsRoute(filter, route));
  }
  if (filter.outcomes ?? filter.reasons ?? filter.statuses ?? filter.onlyRetries) {
    rows = whereLabel(rows, table.ending, (ending) => allowsEnding(filter, ending));
  }
  return rows;
}

/** A tool that the model made up has no name, and goes by the outline that the report shows. */
function toTools(table: Table, rows: Rows, tools: readonly string[]): Rows {
  const isTool = ({ kind, name }: NamedRoute): boolean => kind === 'call' && tools.includes(name.tool);
  const isWish = ({ toolOutline }: Ending): boolean => allows(tools, toolOutline);
  if (!table.ending.labels.some(isWish)) return whereLabel(rows, table.route, isTool);
  const [ofRoute, ofEnding] = [table.route.labels.map(isTool), table.ending.labels.map(isWish)];
  return where(rows, (row) => ofRoute[table.route.codes.at(row)] || ofEnding[table.ending.codes.at(row)]);
}

/** Each id may be a session's or a conversation's. */
export function inSessions({ groups, session, conversation }: Table, rows: Rows, ids: readonly string[]): Rows {
  const wanted = ids.flatMap(sessionIdsFor).flatMap((id) => groups.find(fingerprint(id)) || []);
  return where(rows, (row) => wanted.includes(session.at(row)) || wanted.includes(conversation.at(row)));
}

/** Tests whether any of a row's ids of those names is `id`, in whatever case. */
export function hasId(table: Table, names: readonly IdName[], id: string): (row: number) => boolean {
  const lowerCase = id.toLowerCase();
  const key = keyOf(lowerCase);
  const columns = names.map((name) => table.keys[name]);
  return (row) => {
    for (let index = 0; index < columns.length; index++) {
      if (columns[index]?.at(row) === key && table.ids(row)[names[index] as IdName]?.toLowerCase() === lowerCase)
        return true;
    }
    return false;
  };
}

function allowsRoute(filter: Filter, route: NamedRoute): boolean {
  return (
    allows(filter.servers, route.host ?? undefined) &&
    allows(filter.services, route.resource.service) &&
    allows(filter.releases, releaseOf(route)) &&
    allows(filter.environments, route.resource.environment) &&
    allows(filter.clients, route.clientName)
  );
}

function allowsEnding({ outcomes, onlyRetries, reasons, statuses }: Filter, ending: Ending): boolean {
  const endedAs = (name: string): boolean =>
    name in ENDINGS ? ENDINGS[name as keyof typeof ENDINGS](ending) : name === ending.outcome;
  return (
    (outcomes?.some(endedAs) ?? true) &&
    (!onlyRetries || ending.retry !== undefined) &&
    allows(reasons, reasonIn(ending)) &&
    (allows(statuses, ending.httpStatusCode) || allows(statuses, ending.upstreamStatus))
  );
}
