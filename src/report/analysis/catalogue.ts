import { allows } from '../filter.js';
import type { Ending } from '../input/parts.js';
import { sizeOf, textOf } from '../input/span.js';
import { groupByLabel, last, NO_ROWS, type Rows } from '../store/rows.js';
import type { Table, ToolName } from '../store/table.js';
import type { Traffic } from './traffic.js';

/** A client asks for the next page of a list at once. */
const PAGES_APART_MS = 60_000;

export interface Listed extends ToolName {
  readonly schemaBytes: number | null;
  /** A digest, which spans from before it was recorded lack. */
  readonly definition: string | undefined;
}

/** The tools that some listings name, each as it was last listed. */
export class Catalogue {
  /** By the tool's name, the latest last. */
  readonly #listed = new Map<string, Listed[]>();
  readonly #servers = new Set<string | null>();

  constructor({ table, bounds, filter }: Traffic, listings: Rows) {
    const distinct = [...groupByLabel(listings, table.route, ({ name }) => name.server).values()]
      .flatMap((own) => [...groupByLabel(own, table.ending, (ending) => ending).values()].map(last))
      .sort(table.earlierFirst);
    for (const listed of distinct.flatMap((row) => toolsListedIn(table, row))) {
      this.#servers.add(listed.server);
      if (!allows(bounds.tools, listed.tool) || !allows(filter.tools, listed.tool)) continue;
      const others = this.#listed.get(listed.tool)?.filter(({ server }) => server !== listed.server) ?? [];
      this.#listed.set(listed.tool, [...others, listed]);
    }
  }

  get tools(): Listed[] {
    return [...this.#listed.values()].flat();
  }

  find({ tool, server }: ToolName): Listed | undefined {
    return this.#listed.get(tool)?.findLast((listed) => mayBeSame(listed.server, server));
  }

  /** Undefined if there is no listing from the tool's server. */
  has(name: ToolName): boolean | undefined {
    return [...this.#servers].some((server) => mayBeSame(server, name.server))
      ? this.find(name) !== undefined
      : undefined;
  }
}

/** The list that a server gave last, with all its pages. Undefined if it gave none. */
export function latestList({ table, bounds }: Traffic, listings: Rows = NO_ROWS): Listed[] | undefined {
  const tools = new Map<string, Listed>();
  let next: number | undefined;
  for (let index = listings.length - 1; index >= 0; index--) {
    const row = listings[index] as number;
    if (table.ending.at(row).toolNames === undefined) continue;
    if (next !== undefined && table.startMs.at(next) - table.startMs.at(row) > PAGES_APART_MS) break;
    if (next !== undefined && table.session.at(row) !== table.session.at(next)) continue;
    const page = toolsListedIn(table, row);
    if (page.some(({ tool }) => tools.has(tool))) break;
    for (const listed of page) tools.set(listed.tool, listed);
    next = row;
  }
  return next === undefined ? undefined : [...tools.values()].filter(({ tool }) => allows(bounds.tools, tool));
}

export function neverCalled(listed: readonly Listed[], called: Iterable<ToolName>): Listed[] {
  const serversOf = new Map<string, (string | null)[]>();
  for (const { tool, server } of called) serversOf.set(tool, [...(serversOf.get(tool) ?? []), server]);
  return listed.filter(({ tool, server }) => !serversOf.get(tool)?.some((other) => mayBeSame(other, server)));
}

function toolsListedIn(table: Table, row: number): Listed[] {
  const { toolNames = [], toolSchemaBytes = [], toolDefinitionHashes = [] }: Ending = table.ending.at(row);
  const { server } = table.route.at(row).name;
  return toolNames.flatMap((tool, index) =>
    typeof tool === 'string'
      ? {
          tool,
          server,
          schemaBytes: sizeOf(toolSchemaBytes[index]) ?? null,
          definition: textOf(toolDefinitionHashes[index]),
        }
      : [],
  );
}

/** A span that names no server may be from any. */
function mayBeSame(server: string | null, other: string | null): boolean {
  return server === null || other === null || server === other;
}
