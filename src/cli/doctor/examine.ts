import type { Config } from '../../clients/config.js';
import type { Entry } from '../../clients/entries.js';
import { expand, type Expanded } from '../../clients/expand.js';
import { standingOf, type Standing } from '../../clients/standing.js';
import { missingFolder, missingFrom, missingOfOurs } from './paths.js';
import { settingsOf, type Settings } from './settings.js';

export type State = Standing['is'] | Extract<Entry['launch'], string> | 'disabled';

/** What can be told of an entry from its file and the paths that it names. */
export interface Examined extends Settings {
  readonly entry: Entry;
  readonly state: State;
  /** The server's own command line, if there is one to start. */
  readonly server?: Expanded;
}

export const isTraced = (state: State): boolean => ['wrapped', 'wrapped_by_hand', 'preloaded'].includes(state);

const NOTHING: Settings = { destinations: [], problems: [], notes: [] };

export function examine(config: Config, entry: Entry): Examined {
  const { launch } = entry;
  if (entry.isDisabled) return { ...NOTHING, entry, state: 'disabled' };
  if (typeof launch === 'string') return { ...NOTHING, entry, state: launch };
  const { is: state, flags, serverAt = 0 } = standingOf(launch);
  const expanded = expand(config, entry, launch);
  const { words } = expanded;
  const missingAt = (at: number): string[] => missingFrom(words.slice(at), launch.words[at]!, expanded);
  const missing = [
    ...(state === 'wrapped' ? missingOfOurs(words) : missingAt(0)),
    ...(serverAt > 0 ? missingAt(serverAt) : []),
    ...missingFolder(expanded),
  ];
  const flagWords = flags ? words.slice(serverAt - 1 - flags.length, serverAt - 1) : [];
  const settings = flags || state === 'preloaded' ? settingsOf(entry.key, flagWords, expanded) : NOTHING;
  const server = { ...expanded, words: words.slice(serverAt) };
  return { ...settings, entry, state, server, problems: [...missing, ...settings.problems] };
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
