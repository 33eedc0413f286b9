import { conditionsIn, toolsAndPeriodOf } from '../filter.js';
import { compareText, sumOf } from '../statistics.js';
import { between, NO_ROWS, type Rows } from '../store/rows.js';
import { latestList, type Listed } from './catalogue.js';
import { errorsOf, type Errors } from './figures.js';
import type { Traffic } from './traffic.js';

export interface ServerReport extends Errors {
  /** Its service's name, if it never gave one of its own. */
  readonly server: string | null;
  /** In its latest list. Null if the source has none. */
  readonly tools: number | null;
  readonly listing_bytes: number | null;
  readonly failed_connections: number;
}

export interface Server {
  /** All in the period, whatever else the filter says. */
  readonly calls: Rows;
  readonly listings: Rows;
  readonly failedConnections: Rows;
  readonly listed: readonly Listed[];
  readonly report: ServerReport;
}

/** The most failures first, then the most calls. */
export function serversOf(traffic: Traffic): Server[] {
  const { table, filter, bounds } = traffic;
  const [calls, failed] = [traffic.byServer(traffic.calls), traffic.byServer(traffic.selected('failedConnection'))];
  const allCalls = traffic.judged === traffic.calls ? calls : traffic.byServer(traffic.judged);
  const allFailed = traffic.byServer(traffic.whole('failedConnection'));
  const listings = traffic.byServer(traffic.listings());
  const sinceMs = Math.max(filter.sinceMs ?? -Infinity, bounds.sinceMs ?? -Infinity);
  const inPeriod = (name: string | null): Rows => between(table, listings.get(name) ?? NO_ROWS, sinceMs);
  // A server that nobody calls still costs context, but has no place in a report on some calls.
  const isAboutServers =
    !filter.tools && !bounds.tools && conditionsIn(toolsAndPeriodOf(filter)) === conditionsIn(filter);
  const idle = isAboutServers ? [...listings.keys()].filter((name) => inPeriod(name).length > 0) : [];

  const servers = [...new Set([...calls.keys(), ...failed.keys(), ...idle])].map((name): Server => {
    const listed = latestList(traffic, listings.get(name));
    return {
      calls: allCalls.get(name) ?? NO_ROWS,
      listings: inPeriod(name),
      failedConnections: allFailed.get(name) ?? NO_ROWS,
      listed: listed ?? [],
      report: {
        server: name,
        ...errorsOf(table, calls.get(name) ?? NO_ROWS),
        tools: listed?.length ?? null,
        listing_bytes: listed ? bytesOf(listed) : null,
        failed_connections: failed.get(name)?.length ?? 0,
      },
    };
  });
  const failures = ({ errors, unflagged_errors = 0, failed_connections }: ServerReport): number =>
    errors + unflagged_errors + failed_connections;
  return servers.sort(
    ({ report: a }, { report: b }) => failures(b) - failures(a) || b.calls - a.calls || compareText(a.server, b.server),
  );
}

export function bytesOf(listed: readonly Listed[]): number {
  return sumOf(listed, ({ schemaBytes }) => schemaBytes ?? 0);
}
