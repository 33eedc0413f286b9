import type { Config } from '../../clients/config.js';
import type { Entry } from '../../clients/entries.js';
import { expand, type Expanded } from '../../clients/expand.js';
import type { Sign } from '../../clients/inside.js';
import { standingOf, type Standing } from '../../clients/standing.js';
import { INSIDE } from '../setup/plan.js';
import type { Destination } from './destinations.js';
import { missingFolder, missingFrom, missingOfOurs } from './paths.js';
import { settingsOf, type Settings } from './settings.js';

export type State = Standing['is'] | Extract<Entry['launch'], string> | 'disabled';

/** What can be told of an entry from its file and the paths that it names. */
export interface Examined extends Settings {
  readonly entry: Entry;
  readonly state: State;
  readonly inside?: Sign | undefined;
  /** Whether the Node or the mcp-spans that `setup` wrote is gone. */
  readonly hasMoved?: boolean;
  /** The server's own command line, if there is one to start. */
  readonly server?: Expanded;
}

export const isTraced = (state: State): boolean =>
  ['wrapped', 'wrapped_by_hand', 'preloaded', 'instrumented'].includes(state);

const NOTHING: Settings = { destinations: [], problems: [], notes: [] };

const placeOf = (to: Destination): string => ('folder' in to ? to.folder : to.endpoint.url);

/** Unless it is preloaded, a server whose `env` names no place may choose one in its code. */
function ownSettings(key: string, sign: Sign, server: Expanded): Settings {
  const namesPlace = Object.keys(server.env).some((name) => /^MCP_SPANS_DIR$|^OTEL_EXPORTER_.*ENDPOINT$/.test(name));
  if (sign !== 'preload' && !namesPlace) return { ...NOTHING, notes: ['its env does not say where its spans go'] };
  const own = settingsOf(key, [], server);
  const isNameless = !own.service && own.destinations.some((to) => 'folder' in to);
  return isNameless
    ? { ...own, notes: [...own.notes, 'to have its calls looked up, set OTEL_SERVICE_NAME in its env'] }
    : own;
}

export function examine(config: Config, entry: Entry): Examined {
  const { launch } = entry;
  if (entry.isDisabled) return { ...NOTHING, entry, state: 'disabled' };
  if (typeof launch === 'string') return { ...NOTHING, entry, state: launch };
  const expanded = expand(config, entry, launch);
  const { is: state, flags, serverAt = 0, inside } = standingOf(launch, expanded);
  const { words } = expanded;
  const missingAt = (at: number): string[] => missingFrom(words.slice(at), launch.words[at]!, expanded);
  const moved = state === 'wrapped' ? missingOfOurs(words) : undefined;
  const missing = [
    ...(moved ?? missingAt(0)),
    ...(serverAt > 0 ? missingAt(serverAt) : []),
    ...missingFolder(expanded),
  ];
  const flagWords = flags ? words.slice(serverAt - 1 - flags.length, serverAt - 1) : [];
  const server = { ...expanded, words: words.slice(serverAt) };
  const own = inside ? ownSettings(entry.key, inside, server) : NOTHING;
  const settings = flags ? settingsOf(entry.key, flagWords, expanded) : own;
  const problems = [...missing, ...settings.problems];
  const found = { ...settings, entry, state, inside, server, problems, hasMoved: Boolean(moved?.length) };
  if (!flags || !inside) return found;
  const also = `it is also ${INSIDE[inside]}`;
  const sharesPlace = own.destinations.some((to) => settings.destinations.map(placeOf).includes(placeOf(to)));
  // The variable alone may have been meant for `wrap`, so it breaks nothing for certain.
  return sharesPlace && inside !== 'folder'
    ? { ...found, problems: [...problems, `${also}, so each call counts twice`] }
    : { ...found, notes: [...found.notes, `${also}, so a call may get two spans`] };
}

/** Why the client would not read the file. */
export function faultOf({ fault, clients, text }: Config): string | undefined {
  const strict = clients.find(({ needsPlainJson }) => needsPlainJson);
  if (fault || !strict || text.trim() === '') return fault;
  try {
    JSON.parse(text.trim());
    return undefined;
  } catch {
    return `${strict.name} reads no file that has comments or trailing commas`;
  }
}
