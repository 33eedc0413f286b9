import type { Readable } from 'node:stream';
import { ATTR } from '../../telemetry/attributes.js';
import { UserError } from '../../user-error.js';
import { Backend } from './backends/backend.js';
import { batchOf, type Batch } from './batch.js';
import type { Place } from './bodies.js';
import { SpanFile, STDIN_NAME, type Reader } from './files.js';
import { filesAt, mayHold } from './folders.js';
import type { Narrowing } from './narrowing.js';
import { Parsers } from './parsers.js';
import type { Span } from './span.js';
import { emptyTally, type InputTally } from './tally.js';

export interface Input {
  /** Folders, files, `-` for standard input, or addresses of Jaeger or Tempo. */
  readonly sources: readonly string[];
  /** Sent to each address. */
  readonly headers: readonly [name: string, value: string][];
  readonly stdin: () => Readable;
  readonly narrowing: Narrowing;
  /** Without this, bodies are not kept from a source that cannot be read again: a pipe, a gzip file or an address. */
  readonly keepsBodies: boolean;
  /** For a source that is followed: it is no error if its spans, or its folder, are yet to come. */
  readonly mayBeEmpty?: boolean;
  readonly onProgress?: (spansRead: number) => void;
}

export const isAddress = (source: string): boolean => /^https?:\/\//i.test(source);

/** Reads the sources, and then whatever has been added to them. */
export class Source {
  readonly #input: Input;
  readonly #reader: Reader;
  /** The part that no file accounts for. */
  readonly #tally = emptyTally();
  #files = new Map<string, SpanFile>();
  readonly #stdin = new SpanFile(STDIN_NAME);
  readonly #backends: Backend[] = [];
  #isUsable = false;

  constructor(input: Input, take: Reader['take']) {
    this.#input = input;
    const count = (batch: Batch, place: Place): void => {
      this.#tally.spans += batch.spans;
      this.#tally.unreadable_spans += batch.unreadable;
      this.#isUsable ||= batch.isUsable;
      take(batch, place);
      input.onProgress?.(this.#tally.spans);
    };
    this.#reader = { parsers: new Parsers(), keepsBodies: input.keepsBodies, take: count };
  }

  tally(): InputTally {
    const tally = structuredClone(this.#tally);
    for (const file of [...this.#files.values(), this.#stdin]) file.addTo(tally);
    return tally;
  }

  async read(): Promise<void> {
    const { sources, headers, narrowing, mayBeEmpty = false } = this.#input;
    const skippedDays = await this.#readFiles(mayBeEmpty);
    // One bad file does not fail the rest.
    const problems = [...this.#files.values()].map((file) => file.problem());
    if (problems[0] && !problems.includes(undefined) && !skippedDays && !mayBeEmpty) throw new UserError(problems[0]);

    if (sources.includes('-')) {
      await this.#parsing(() => this.#stdin.readStream(this.#input.stdin(), this.#reader));
      const problem = this.#stdin.problem();
      if (problem) throw new UserError(problem);
    }
    for (const address of sources.filter(isAddress)) {
      const backend = await Backend.at(address, headers, this.#tally);
      this.#backends.push(backend);
      await this.#takeAll(backend.read(narrowing, mayBeEmpty));
    }
    // A search, or a choice of days, may rightly find nothing.
    const mayFindNothing = mayBeEmpty || skippedDays || sources.some(isAddress);
    if (!this.#isUsable && !mayFindNothing) throw new UserError(whyNoCalls(sources, this.#tally));
  }

  async readNewInFiles(): Promise<void> {
    await this.#readFiles(true);
  }

  async readNewInBackends(): Promise<void> {
    for (const backend of this.#backends) await this.#takeAll(backend.readNewer(this.#input.narrowing));
  }

  async #takeAll(found: AsyncIterable<Span[]>): Promise<void> {
    for await (const spans of found) {
      const batch = batchOf(spans, this.#input.keepsBodies);
      this.#reader.take(batch, batch.packedBodies);
    }
  }

  /** Returns whether it left out the files of some days. */
  async #readFiles(mayBeEmpty: boolean): Promise<boolean> {
    const { sources, narrowing } = this.#input;
    const all = await filesAt(
      sources.filter((source) => source !== '-' && !isAddress(source)),
      mayBeEmpty,
    );
    const paths = all.filter((path) => mayHold(path, narrowing));
    this.#files = new Map(paths.map((path) => [path, this.#files.get(path) ?? new SpanFile(path)]));
    await this.#parsing(async () => {
      for (const file of this.#files.values()) await file.readNew(this.#reader);
    });
    return paths.length < all.length;
  }

  async #parsing(read: () => Promise<void>): Promise<void> {
    try {
      await read();
      await this.#reader.parsers.finish();
    } finally {
      await this.#reader.parsers.stop();
    }
  }
}

function whyNoCalls(sources: readonly string[], tally: InputTally): string {
  const start = `No MCP tool calls in ${sources.map((source) => (source === '-' ? STDIN_NAME : source)).join(', ')}`;
  if (tally.unreadable_spans > 0)
    return `${start} can be read: each lacks an id, a time, a span kind or a known outcome.`;
  if (tally.spans === 0) return `${start}: it holds no spans.`;
  return `${start}: of ${tally.spans} spans, none is a server span with ${ATTR.outcome}. Is the server instrumented?`;
}
