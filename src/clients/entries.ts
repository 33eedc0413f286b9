import {
  childOf,
  childrenOf,
  textOf,
  valueOf,
  type List,
  type Node,
  type Scalar,
  type Table,
} from './document/tree.js';

/** A server in a client's file. */
export interface Entry {
  readonly key: string;
  /** The project that it is for, in a file that has servers for several. */
  readonly project: string | undefined;
  readonly isDisabled: boolean;
  /** How it is started, or why we know of no way. */
  readonly launch: Launch | 'remote' | 'no_command' | 'malformed';
}

export interface Launch {
  /** The command and its arguments. */
  readonly words: readonly string[];
  /** The place of each word. */
  readonly nodes: readonly Scalar[];
  /** The arguments. Where there is no `commandKey`, it holds the command too. */
  readonly list: List | undefined;
  readonly table: Table;
  readonly commandKey: string | undefined;
  readonly env: Readonly<Record<string, string>>;
  readonly envFile: string | undefined;
  readonly cwd: string | undefined;
}

const URL_KEYS = ['url', 'serverUrl', 'httpUrl'];
const LOCAL_TYPES = ['stdio', 'local'];

const hasUrl = (node: Node): boolean => URL_KEYS.some((key) => textOf(childOf(node, key)));
const isScalar = (node: Node): node is Scalar => node.kind === 'scalar';

function launchOf(entry: Table): Entry['launch'] {
  const command = childOf(entry, 'command');
  const isLocal = LOCAL_TYPES.includes(textOf(childOf(entry, 'type')) ?? '');
  if (hasUrl(entry) && !isLocal) return 'remote';
  if (!command) return 'no_command';

  // Zed's old form has a table of its own, and opencode has one list.
  const table = command.kind === 'table' ? command : entry;
  const commandKey = { table: 'path', scalar: 'command', list: undefined }[command.kind];
  const list = commandKey ? childOf(table, 'args') : command;
  if (list && list.kind !== 'list') return 'malformed';
  const nodes = [...(commandKey ? [childOf(table, commandKey)] : []), ...(list?.items ?? [])];
  if (!textOf(nodes[0])?.trim() || !nodes.every((node): node is Scalar => isScalar(node!))) return 'malformed';

  const env = childrenOf(childOf(table, 'env') ?? childOf(entry, 'environment')).flatMap(([name, node]) =>
    isScalar(node) && node.value !== null ? [[name, String(node.value as string)] as const] : [],
  );
  return {
    words: nodes.map(({ value }) => String(value)),
    nodes,
    list,
    table,
    commandKey,
    env: Object.fromEntries(env),
    envFile: textOf(childOf(entry, 'envFile')),
    cwd: textOf(childOf(entry, 'cwd')),
  };
}

function tablesAt(node: Node | undefined, [key, ...rest]: string[], project?: string): [Node, string | undefined][] {
  if (key === undefined) return node ? [[node, project]] : [];
  if (key !== '*') return tablesAt(childOf(node, key), rest, project);
  return childrenOf(node).flatMap(([name, child]) => tablesAt(child, rest, name));
}

function isServer(node: Node): boolean {
  const command = childOf(node, 'command');
  return hasUrl(node) || (command !== undefined && command.kind !== 'table');
}

export function entriesIn(root: Node | undefined, keys: readonly string[]): Entry[] {
  // In opencode's file, `mcp.servers` is either the table of servers, or one that has that name.
  const tables = new Map(keys.flatMap((key) => tablesAt(root, key.split('.'))).filter(([node]) => !isServer(node)));
  return [...tables].flatMap(([servers, project]) =>
    childrenOf(servers).flatMap(([key, entry]) => {
      if (entry.kind !== 'table' || tables.has(entry)) return [];
      const isDisabled = valueOf(childOf(entry, 'disabled')) === true || valueOf(childOf(entry, 'enabled')) === false;
      // Cline's command line keeps the usual keys one level down.
      const transport = childOf(entry, 'transport');
      return [{ key, project, isDisabled, launch: launchOf(transport?.kind === 'table' ? transport : entry) }];
    }),
  );
}
