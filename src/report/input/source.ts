import { ATTR } from '../../telemetry/attributes.js';
import { callOf, listingOf, recordsCall, recordsListing, type Call, type Listing } from '../call.js';
import { UserError } from '../user-error.js';
import { readPaths, readStandardInput, STDIN_NAME, type Batches } from './files.js';
import { JaegerApi } from './jaeger-api.js';
import { readJaeger, type Narrowing } from './jaeger.js';
import { emptyTally, type InputTally } from './tally.js';

export interface Input {
  /** Folders, files, `-` for standard input, or Jaeger addresses. */
  readonly sources: readonly string[];
  readonly onProgress?: (spansRead: number) => void;
}

export interface Visitor {
  call(call: Call): void;
  listing?(listing: Listing): void;
}

const isJaeger = (source: string): boolean => /^https?:\/\//i.test(source);

/** Hands over each call and each tool listing in the sources, in no particular order, duplicates included. */
export async function readSources(input: Input, narrowing: Narrowing, visitor: Visitor): Promise<InputTally> {
  const tally = emptyTally();
  let usable = 0;
  for await (const spans of readAll(input.sources, narrowing, tally)) {
    for (const span of spans) {
      tally.spans += 1;
      if (recordsCall(span)) {
        const call = callOf(span);
        if (call) {
          usable += 1;
          visitor.call(call);
        } else tally.unreadable_spans += 1;
      } else if (recordsListing(span)) {
        usable += 1;
        visitor.listing?.(listingOf(span));
      }
    }
    input.onProgress?.(tally.spans);
  }
  // A Jaeger search may rightly find nothing in its time range.
  if (usable === 0 && !input.sources.some(isJaeger)) throw new UserError(whyNoCalls(input.sources, tally));
  return tally;
}

async function* readAll(sources: readonly string[], narrowing: Narrowing, tally: InputTally): Batches {
  const paths = sources.filter((source) => source !== '-' && !isJaeger(source));
  if (paths.length > 0) yield* readPaths(paths, tally);
  if (sources.includes('-')) yield* readStandardInput(tally);
  for (const address of sources.filter(isJaeger)) yield* readJaeger(new JaegerApi(address), narrowing);
}

function whyNoCalls(sources: readonly string[], tally: InputTally): string {
  const start = `No MCP tool calls in ${sources.map((source) => (source === '-' ? STDIN_NAME : source)).join(', ')}`;
  if (tally.unreadable_spans > 0)
    return `${start} can be read: each lacks an id, a time, a span kind or a known outcome.`;
  if (tally.spans === 0) return `${start}: it holds no spans.`;
  return `${start}: of ${tally.spans} spans, none is a server span with ${ATTR.outcome}. Is the server instrumented?`;
}
