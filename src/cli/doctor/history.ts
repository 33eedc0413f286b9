import { CLIENTS, type Client } from '../../clients/table.js';
import type { FailedConnection, Service } from '../../report/analysis/services.js';
import { ask } from '../../report/queries/ask.js';
import { UserError } from '../../user-error.js';
import { openSources } from '../sources.js';
import type { Terminal } from '../terminal.js';

export type Failure = FailedConnection & Pick<Service, 'client'>;

export interface Latest extends Pick<Service, 'last_call' | 'last_listed_at'> {
  readonly last_failed_connection: Failure | null;
}

/** Gives nothing for a folder that cannot be read. */
export async function historyIn(folder: string, terminal: Terminal): Promise<readonly Service[] | undefined> {
  try {
    const reading = { narrowing: { withContext: true }, keepsBodies: false, mayBeEmpty: true };
    const { store } = await openSources([folder], reading, terminal);
    return ask('services', {}).answer({ store, withBodies: false }).services;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

function newest<Event>(events: readonly (Event | null)[], timeOf: (event: Event) => string): Event | null {
  return events.reduce((a, b) => (a === null || (b !== null && timeOf(b) > timeOf(a)) ? b : a), null);
}

/** One key often stands in several clients, so spans that are known to be another client's are left out. */
export function latestOf(history: readonly Service[], name: string | undefined, clients: readonly Client[]): Latest {
  const isOwn = ({ service, client }: Service): boolean => {
    const caller = CLIENTS.find(({ callsItself }) => callsItself.test(client ?? ''));
    return service === name && (!caller || clients.length === 0 || clients.includes(caller));
  };
  const own = history.filter(isOwn);
  return {
    last_call: newest(
      own.map(({ last_call }) => last_call),
      ({ time }) => time,
    ),
    last_listed_at: newest(
      own.map(({ last_listed_at }) => last_listed_at),
      (time) => time,
    ),
    last_failed_connection: newest(
      own.map(({ last_failed_connection: failure, client }) => failure && { ...failure, client }),
      ({ time }) => time,
    ),
  };
}

export function endsInFailure({ last_call, last_listed_at, last_failed_connection }: Latest): boolean {
  const failedAt = last_failed_connection?.time ?? '';
  return [last_call?.time, last_listed_at].every((time) => failedAt > (time ?? ''));
}
