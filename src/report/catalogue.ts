import { ATTR } from '../telemetry/attributes.js';
import type { Call, Listing } from './call.js';
import { allows, inTimeRange, type Filter } from './filter.js';
import type { Span } from './input/span.js';

/**
 * The tools that servers listed, and which of them were called.
 * Only the time, server and tool filters apply: a tool is not dead for having had no errors under `--outcome crashed`.
 */
export class Catalogue {
  readonly #filter: Filter;
  readonly #listed = new Map<string, { readonly atMs: number; readonly schemaBytes: number | undefined }>();
  readonly #called = new Set<string>();

  constructor(filter: Filter) {
    this.#filter = filter;
  }

  get hasListing(): boolean {
    return this.#listed.size > 0;
  }

  /** A listing from before the time range counts, since a session lists its tools once, when it begins. */
  addListing({ span, tools }: Listing): void {
    if (!this.#onChosenServer(span) || span.startMs >= (this.#filter.untilMs ?? Infinity)) return;
    for (const { name, schemaBytes } of tools) {
      const known = this.#listed.get(name);
      if (!known || known.atMs < span.startMs) this.#listed.set(name, { atMs: span.startMs, schemaBytes });
    }
  }

  addCall({ span, tool }: Call): void {
    if (this.#onChosenServer(span) && inTimeRange(this.#filter, span)) this.#called.add(tool);
  }

  schemaBytes(tool: string): number | null {
    return this.#listed.get(tool)?.schemaBytes ?? null;
  }

  neverCalled(): string[] {
    return [...this.#listed.keys()]
      .filter((tool) => allows(this.#filter.tools, tool) && !this.#called.has(tool))
      .sort();
  }

  #onChosenServer(span: Span): boolean {
    return allows(this.#filter.servers, span.text(ATTR.serverName));
  }
}
