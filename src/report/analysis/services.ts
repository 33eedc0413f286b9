import { reasonIn } from '../failure-kind.js';
import { compareText } from '../statistics.js';
import { groupByLabel, last, type Rows } from '../store/rows.js';
import { listedCall, type ListedCall } from './call-json.js';
import type { Traffic } from './traffic.js';

export interface FailedConnection {
  readonly time: string;
  readonly outcome: string;
  readonly error_reason: string | null;
  readonly error_outline: string | null;
  readonly http_status_code: number | null;
  readonly exit_code: number | null;
}

/** The latest signs of life of one service, as one client uses it. */
export interface Service {
  readonly service: string | null;
  /** Null also for a connection that failed before the client had said its name. */
  readonly client: string | null;
  readonly last_call: ListedCall | null;
  readonly last_listed_at: string | null;
  readonly last_failed_connection: FailedConnection | null;
}

export function servicesOf(traffic: Traffic): Service[] {
  const { table } = traffic;
  const latest = (rows: Rows): Map<string, number> => {
    const groups = groupByLabel(rows, table.route, ({ resource, clientName }) =>
      JSON.stringify([resource.service, clientName]),
    );
    return new Map([...groups].map(([key, own]) => [key, last(own)]));
  };
  const calls = latest(traffic.calls);
  const [listings, failures] = [latest(traffic.selected('listing')), latest(traffic.selected('failedConnection'))];
  return [...new Set([...calls.keys(), ...listings.keys(), ...failures.keys()])].sort(compareText).map((key) => {
    const [service, client] = JSON.parse(key) as [string | null, string | null];
    const [call, listing, failure] = [calls.get(key), listings.get(key), failures.get(key)];
    return {
      service,
      client,
      last_call: call === undefined ? null : listedCall(table.call(call)),
      last_listed_at: listing === undefined ? null : table.time(listing),
      last_failed_connection: failure === undefined ? null : failedConnection(traffic, failure),
    };
  });
}

export function failedConnection({ table }: Traffic, row: number): FailedConnection {
  const ending = table.ending.at(row);
  return {
    time: table.time(row),
    outcome: ending.outcome ?? 'error',
    error_reason: reasonIn(ending) ?? null,
    error_outline: ending.errorOutline ?? null,
    http_status_code: ending.httpStatusCode ?? null,
    exit_code: ending.exitCode ?? null,
  };
}
