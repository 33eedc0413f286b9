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
  const changeOf = new Map(changes.map((change) => [change.entry, change]));
  const outline = (entry: Entry): unknown => {
    const { launch } = entry;
    if (typeof launch === 'string') return entry;
    const { prefix = [], serverAt = 0 } = changeOf.get(entry) ?? {};
    return { ...entry, launch: [[...prefix, ...launch.words.slice(serverAt)], launch.env, launch.cwd] };
  };
  const [meant, found] = [config, parseConfig(config, text)].map(({ entries }) => JSON.stringify(entries.map(outline)));
  return meant === found ? text : undefined;
}
