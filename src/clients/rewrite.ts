import { isDeepStrictEqual } from 'node:util';
import { parseConfig, type Config } from './config.js';
import { addMember, removeMember, replaceFirst, spliced, type Splice } from './document/splices.js';
import type { Entry, Launch } from './entries.js';

/** The words before an entry's own command give way to others. */
export interface Change {
  readonly entry: Entry;
  /** How many words stand before the server's own command. */
  readonly serverAt: number;
  readonly prefix: readonly string[];
  /** With no prefix: the entry had no `args` before it was wrapped. */
  readonly dropsArgs?: boolean;
}

/** TOML reads JSON's strings, but for this one character. */
const literalOf = (word: string): string => JSON.stringify(word).replaceAll('\x7f', '\\u007f');

const placeOf = ({ launch }: Entry): unknown => typeof launch !== 'string' && launch.nodes[0]!.start;

function splicesFor(text: string, { entry, serverAt, prefix, dropsArgs }: Change): Splice[] {
  const { nodes, list, table, commandKey } = entry.launch as Launch;
  const server = nodes[serverAt]!;
  // The server's command keeps its spelling as it moves, so that it can come back as it was.
  const literals = [...prefix.map(literalOf), text.slice(server.start, server.end)];
  if (!commandKey) return [replaceFirst(text, list!, serverAt, literals.slice(0, -1))];

  const [first, ...rest] = literals;
  const command = { ...nodes[0]!, text: first! };
  if (!list) return [command, addMember(text, table.members.get(commandKey)!.written!, 'args', `[${rest.join(', ')}]`)];
  const args = replaceFirst(text, list, serverAt, rest);
  const isLeftEmpty = text.slice(list.start, args.start) + args.text + text.slice(args.end, list.end) === '[]';
  return [command, dropsArgs && isLeftEmpty ? removeMember(text, table.members.get('args')!.written!) : args];
}

/** Gives nothing unless the new text parses, and has the same entries but for what was meant to change. */
export function rewritten(config: Config, changes: readonly Change[]): string | undefined {
  const splices = changes.flatMap((change) => splicesFor(config.text, change));
  const text = spliced(config.text, splices);
  const changeOf = new Map(changes.map((change) => [placeOf(change.entry), change]));
  const outline = (entry: Entry, { prefix = [], serverAt = 0 }: Partial<Change> = {}): unknown => {
    const { launch } = entry;
    if (typeof launch === 'string') return entry;
    return { ...entry, launch: [[...prefix, ...launch.words.slice(serverAt)], launch.env, launch.cwd] };
  };
  // The config may hold only some of the file's entries.
  const meant = parseConfig(config, config.text).entries.map((entry) => outline(entry, changeOf.get(placeOf(entry))));
  const found = parseConfig(config, text).entries.map((entry) => outline(entry));
  return isDeepStrictEqual(meant, found) ? text : undefined;
}
