import type { CallTable, Rows } from './call-table.js';
import { groupBy } from './statistics.js';

/** Tools of one name on different servers are different tools. */
export interface ToolName {
  readonly tool: string;
  readonly server: string | null;
}

export interface ToolRows extends ToolName {
  readonly rows: Rows;
}

export function rowsByTool(table: CallTable, rows: Rows): ToolRows[] {
  return table.tool
    .group(rows)
    .flatMap(([tool, named]) => table.server.group(named).map(([server = null, own]) => ({ tool, server, rows: own })));
}

/** A request that was refused at the door reached no server. Where only one has its tool, it was meant for that. */
export function fillInServers(table: CallTable): void {
  const serversOf = new Map<string, Set<string>>();
  const unnamed: number[] = [];
  for (let row = 0; row < table.length; row++) {
    const [tool, server] = [table.tool.at(row), table.server.at(row)];
    if (server === undefined) unnamed.push(row);
    else if (!serversOf.get(tool)?.add(server)) serversOf.set(tool, new Set([server]));
  }
  for (const row of unnamed) {
    const [only, another] = serversOf.get(table.tool.at(row)) ?? [];
    if (another === undefined) table.server.set(row, only);
  }
}

/** Names a tool in a sentence: with its server only if another of `tools` has the same name. */
export function namer(tools: readonly ToolName[]): (name: ToolName) => string {
  const namesakes = groupBy(tools, ({ tool }) => tool);
  return ({ tool, server }) =>
    server !== null && namesakes.get(tool)?.some((other) => other.server !== server) ? `${tool} on ${server}` : tool;
}

export function keyOf({ tool, server }: ToolName): string {
  return JSON.stringify([tool, server]);
}
