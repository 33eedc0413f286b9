import type { Readable } from 'node:stream';
import { ATTR } from '../../telemetry/attributes.js';
import type { Collector } from '../collector.js';
import { UserError } from '../../user-error.js';
import { readBackend } from './backends/backend.js';
import { readFiles, readStandardInput, STDIN_NAME } from './files.js';
import { filesAt, mayHold } from './folders.js';
import { Intake } from './intake.js';
import type { Narrowing } from './narrowing.js';
import { Parsers } from './parsers.js';
import { emptyTally, type InputTally } from './tally.js';

export interface Input {
  /** Folders, files, `-` for standard input, or addresses of Jaeger or Tempo. */
  readonly sources: readonly string[];
  /** Sent to each address. */
  readonly headers: readonly [name: string, value: string][];
  readonly stdin: () => Readable;
  readonly onProgress?: (spansRead: number) => void;
}

const isAddress = (source: string): boolean => /^https?:\/\//i.test(source);

export async function readSources(input: Input, narrowing: Narrowing, collector: Collector): Promise<InputTally> {
  const { sources, headers, onProgress } = input;
  const tally = emptyTally();
  const intake = new Intake(collector);
  const count = (spans: number): void => {
    tally.spans += spans;
    onProgress?.(tally.spans);
  };

  const allFiles = await filesAt(sources.filter((source) => source !== '-' && !isAddress(source)));
  const files = allFiles.filter((file) => mayHold(file, narrowing));
  // A search, or a choice of days, may rightly find nothing.
  const mayFindNothing = files.length < allFiles.length || sources.some(isAddress);
  const parsers = new Parsers(intake, count);
  try {
    const problem = await readFiles(files, parsers, tally);
    if (problem && files.length === allFiles.length) throw new UserError(problem);
    if (sources.includes('-')) await readStandardInput(input.stdin(), parsers, tally);
    await parsers.gather();
  } finally {
    await parsers.stop();
  }
  for (const address of sources.filter(isAddress)) {
    for await (const spans of readBackend(address, headers, narrowing, tally)) {
      intake.addSpans(spans);
      count(spans.length);
    }
  }

  tally.unfinished_tasks = intake.releaseTasks();
  tally.unreadable_spans = intake.unreadable;
  if (intake.usable === 0 && !mayFindNothing) throw new UserError(whyNoCalls(sources, tally));
  return tally;
}

function whyNoCalls(sources: readonly string[], tally: InputTally): string {
  const start = `No MCP tool calls in ${sources.map((source) => (source === '-' ? STDIN_NAME : source)).join(', ')}`;
  if (tally.unreadable_spans > 0)
    return `${start} can be read: each lacks an id, a time, a span kind or a known outcome.`;
  if (tally.spans === 0) return `${start}: it holds no spans.`;
  return `${start}: of ${tally.spans} spans, none is a server span with ${ATTR.outcome}. Is the server instrumented?`;
}
