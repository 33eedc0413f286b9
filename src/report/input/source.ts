import { ATTR } from '../../telemetry/attributes.js';
import { callOf, listingOf, type Call, type Listing } from '../call.js';
import { UserError } from '../user-error.js';
import { readPath, readStandardInput, STDIN_NAME, type Batches } from './files.js';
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
  for (const source of new Set(input.sources)) {
    for await (const spans of open(source, narrowing, tally)) {
      for (const span of spans) {
        tally.spans += 1;
        const method = span.isServer ? span.text(ATTR.method) : undefined;
        if (method === 'tools/list') {
          usable += 1;
          visitor.listing?.(listingOf(span));
        } else if (method === 'tools/call' && span.text(ATTR.outcome)) {
          const call = callOf(span);
          if (call) {
            usable += 1;
            visitor.call(call);
          } else tally.unreadable_spans += 1;
        }
      }
      input.onProgress?.(tally.spans);
    }
  }
  // A Jaeger search may rightly find nothing in its time range.
  if (usable === 0 && !input.sources.some(isJaeger)) throw new UserError(whyNoCalls(input.sources, tally));
  return tally;
}

function open(source: string, narrowing: Narrowing, tally: InputTally): Batches {
  if (source === '-') return readStandardInput(tally);
  return isJaeger(source) ? readJaeger(new JaegerApi(source), narrowing) : readPath(source, tally);
}

function whyNoCalls(sources: readonly string[], tally: InputTally): string {
  const start = `No MCP tool calls in ${sources.map((source) => (source === '-' ? STDIN_NAME : source)).join(', ')}`;
  if (tally.unreadable_spans > 0) return `${start} can be read: each lacks an id, a time or a known outcome.`;
  if (tally.spans === 0) return `${start}: it holds no spans.`;
  return `${start}: of ${tally.spans} spans, none is a server span with ${ATTR.outcome}. Is the server instrumented?`;
}
