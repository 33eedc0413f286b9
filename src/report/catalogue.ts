import { releaseOf, toolOf, type Call } from './call.js';
import { allows, fromChosenServer, inTimeRange, type Filter } from './filter.js';
import { sizeOf, type Span } from './input/span.js';
import { compareText } from './statistics.js';
import type { ToolName } from './tool-rows.js';

/** A tool in the listings of one release. */
export interface Listed extends ToolName {
  readonly release: string | undefined;
  readonly firstMs: number;
  readonly lastMs: number;
  /** In the last of them. */
  readonly schemaBytes: number | null;
}

interface Share {
  readonly listed: readonly Listed[];
  readonly called: ReadonlyMap<string, ReadonlySet<string | null>>;
}

/**
 * The tools that servers listed, and which of them were called. Only the filters on time, tool and server apply: a tool
 * is not dead for having had no errors under `--outcome crashed`.
 */
export class Catalogue {
  readonly #filter: Filter;
  /** Both by the tool's name. */
  readonly #listed = new Map<string, Listed[]>();
  readonly #called = new Map<string, Set<string | null>>();

  constructor(filter: Filter) {
    this.#filter = filter;
  }

  get listed(): Listed[] {
    return [...this.#listed.values()].flat();
  }

  /** A listing from before the time range counts, since a session lists its tools once, when it begins. */
  addListing(span: Span): void {
    const { startMs, toolNames = [], toolSchemaBytes = [] } = span;
    if (!fromChosenServer(this.#filter, span) || startMs >= (this.#filter.untilMs ?? Infinity)) return;
    const listing = { server: span.serverName ?? null, release: releaseOf(span), firstMs: startMs, lastMs: startMs };
    toolNames.forEach((tool, index) => {
      if (typeof tool === 'string')
        this.#list({ tool, schemaBytes: sizeOf(toolSchemaBytes[index]) ?? null, ...listing });
    });
  }

  addCall(call: Call): void {
    if (!fromChosenServer(this.#filter, call) || !inTimeRange(this.#filter, call)) return;
    this.#call(toolOf(call), call.serverName ?? null);
  }

  schemaBytes({ tool, server }: ToolName): number | null {
    const listings = this.#listed.get(tool)?.filter((listed) => mayBeSame(listed.server, server));
    return listings?.sort(latestFirst)[0]?.schemaBytes ?? null;
  }

  neverCalled(): ToolName[] {
    const dead: ToolName[] = [];
    for (const [tool, listings] of this.#listed) {
      if (!allows(this.#filter.tools, tool)) continue;
      const calledOn = [...(this.#called.get(tool) ?? [])];
      for (const server of new Set(listings.map((listed) => listed.server))) {
        if (!calledOn.some((other) => mayBeSame(other, server))) dead.push({ tool, server });
      }
    }
    return dead.sort((a, b) => compareText(a.tool, b.tool) || compareText(a.server, b.server));
  }

  share(): Share {
    return { listed: this.listed, called: this.#called };
  }

  merge({ listed, called }: Share): void {
    for (const tool of listed) this.#list(tool);
    for (const [tool, servers] of called) for (const server of servers) this.#call(tool, server);
  }

  #list(added: Listed): void {
    const listings = this.#listed.get(added.tool) ?? [];
    this.#listed.set(added.tool, listings);
    const index = listings.findIndex(({ server, release }) => server === added.server && release === added.release);
    const known = listings[index];
    if (!known) return void listings.push(added);
    const latest = latestFirst(known, added) <= 0 ? known : added;
    listings[index] = { ...latest, firstMs: Math.min(known.firstMs, added.firstMs) };
  }

  #call(tool: string, server: string | null): void {
    if (!this.#called.get(tool)?.add(server)) this.#called.set(tool, new Set([server]));
  }
}

/** A span that names no server may be from any. */
export function mayBeSame(server: string | null, other: string | null): boolean {
  return server === null || other === null || server === other;
}

function latestFirst(a: Listed, b: Listed): number {
  return b.lastMs - a.lastMs || (b.schemaBytes ?? 0) - (a.schemaBytes ?? 0);
}
