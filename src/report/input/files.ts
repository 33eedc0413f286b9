import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { reasonOf, UserError } from '../user-error.js';
import { readDocuments } from './documents.js';
import { spansOf, type Span } from './span.js';
import type { InputTally } from './tally.js';

export type Batches = AsyncGenerator<Iterable<Span>>;

export const STDIN_NAME = 'standard input';
export const SPAN_FILE = /\.(?:json|jsonl|ndjson)$/i;
/** With the default of 64 KB, parsing spends its time waiting for the next read. */
const READ_BYTES = 512 * 1024;
const EXPECTED = 'Expected OTLP JSON with "resourceSpans", uncompressed and in UTF-8.';

export async function* readStandardInput(tally: InputTally): Batches {
  const problem = yield* readStream(process.stdin, STDIN_NAME, tally);
  if (problem) throw new UserError(problem);
}

/** One file without spans does not fail the rest, so that `spans/*.jsonl` reads as the folder does. */
export async function* readPaths(paths: readonly string[], tally: InputTally): Batches {
  const files = new Set<string>();
  for (const path of paths) {
    const stats = await stat(path).catch((error: unknown) => cannotRead(path, error));
    for (const file of stats.isDirectory() ? await spanFilesIn(path) : [path]) files.add(file);
  }
  const problems: string[] = [];
  for (const file of files) {
    const problem = yield* readStream(createReadStream(file, { highWaterMark: READ_BYTES }), file, tally);
    if (problem) problems.push(problem);
  }
  if (problems.length === files.size) throw new UserError(problems[0]);
}

async function spanFilesIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => cannotRead(folder, error));
  const files = entries.filter((entry) => !entry.isDirectory() && SPAN_FILE.test(entry.name));
  if (entries.length === 0) throw new UserError(`The folder ${folder} is empty: no spans have been written to it.`);
  if (files.length === 0) {
    throw new UserError(`The folder ${folder} has no .json, .jsonl or .ndjson files. Subfolders are not searched.`);
  }
  return files.map(({ name }) => join(folder, name)).sort();
}

/** Returns why the stream held no export, if it held none. */
async function* readStream(
  stream: Readable,
  name: string,
  tally: InputTally,
): AsyncGenerator<Iterable<Span>, string | undefined> {
  let hasSpans = false;
  let hasOtherJson = false;
  let firstDamagedLine: number | undefined;
  try {
    for await (const piece of readDocuments(stream.setEncoding('utf8'))) {
      if ('damagedLines' in piece) {
        firstDamagedLine ??= piece.firstLine;
        tally.damaged_lines += piece.damagedLines;
        tally.first_damage ??= `${name}:${piece.firstLine}`;
        continue;
      }
      const spans = spansOf(piece.document);
      if (spans) yield spans;
      hasSpans ||= spans !== undefined;
      hasOtherJson ||= spans === undefined;
    }
  } catch (error) {
    cannotRead(name, error);
  }
  if (hasSpans) return undefined;
  if (firstDamagedLine) return `The text from line ${firstDamagedLine} of ${name} is not valid JSON. ${EXPECTED}`;
  if (!hasOtherJson) return `No spans: ${name} is empty.`;
  tally.skipped_files.push(name);
  return `The JSON in ${name} is not a trace export. ${EXPECTED}`;
}

function cannotRead(name: string, error: unknown): never {
  if ((error as NodeJS.ErrnoException).code === 'ENOENT') {
    const hint = /:\d+\/?$/.test(name) ? ' A Jaeger address starts with http:// or https://.' : '';
    throw new UserError(`No such file or folder: ${name} does not exist.${hint}`);
  }
  if (error instanceof RangeError) {
    throw new UserError(`A JSON document in ${name} is too large to parse. Write one export request a line.`);
  }
  throw new UserError(`Cannot read ${name}: ${reasonOf(error)}`);
}
