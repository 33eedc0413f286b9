import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { UserError } from '../../user-error.js';
import { BLOCK_BYTES, blocksOf } from './blocks.js';
import { whyUnreadable } from './folders.js';
import type { BlockSummary } from './intake.js';
import type { Parsers } from './parsers.js';
import type { InputTally } from './tally.js';

export const STDIN_NAME = 'standard input';
const EXPECTED = 'Expected OTLP JSON with "resourceSpans", or a download from Jaeger or Tempo, in UTF-8.';

/** A stream that was read to its end or its first error. Its blocks may still be on other threads. */
interface Reading {
  readonly name: string;
  readonly blocks: readonly Promise<BlockSummary>[];
  readonly error?: NodeJS.ErrnoException;
}

export async function readStandardInput(stdin: Readable, parsers: Parsers, tally: InputTally): Promise<void> {
  const problem = await account(await read(stdin, STDIN_NAME, parsers), tally);
  if (problem) throw new UserError(problem);
}

/** Returns the first problem if no file held an export: one bad file does not fail the rest. */
export async function readFiles(
  files: readonly string[],
  parsers: Parsers,
  tally: InputTally,
): Promise<string | undefined> {
  const readings: Reading[] = [];
  for (const file of files)
    readings.push(await read(createReadStream(file, { highWaterMark: BLOCK_BYTES }), file, parsers));
  const problems: (string | undefined)[] = [];
  for (const reading of readings) problems.push(await account(reading, tally));
  return problems.includes(undefined) ? undefined : problems[0];
}

async function read(stream: Readable, name: string, parsers: Parsers): Promise<Reading> {
  const blocks: Promise<BlockSummary>[] = [];
  try {
    for await (const block of blocksOf(stream)) blocks.push(parsers.parse(block));
    return { name, blocks };
  } catch (error) {
    const { errno, code } = error as NodeJS.ErrnoException;
    // The file system and zlib set `errno`.
    if (errno !== undefined) return { name, blocks, error: error as NodeJS.ErrnoException };
    if (!(error instanceof RangeError) && code !== 'ERR_STRING_TOO_LONG') throw error;
    throw new UserError(`A JSON document in ${name} is too large to parse. Write one export request a line.`);
  }
}

/** Adds a stream's damage to the tally. Returns why it held no export, if it held none. */
async function account({ name, blocks, error }: Reading, tally: InputTally): Promise<string | undefined> {
  const summaries = await Promise.all(blocks);
  let lines = 0;
  let firstDamagedLine: number | undefined;
  for (const summary of summaries) {
    if (summary.firstDamagedLine) firstDamagedLine ??= lines + summary.firstDamagedLine;
    tally.damaged_lines += summary.damagedLines;
    lines += summary.lines;
  }
  if (firstDamagedLine) tally.first_damage ??= `${name}:${firstDamagedLine}`;
  if (error) tally.skipped_files.push(name);

  if (summaries.some(({ hasExport }) => hasExport)) return undefined;
  if (error) return whyUnreadable(name, error);
  if (firstDamagedLine) return `The text from line ${firstDamagedLine} of ${name} is not valid JSON. ${EXPECTED}`;
  if (!summaries.some(({ hasOtherJson }) => hasOtherJson)) return `No spans: ${name} is empty.`;
  tally.skipped_files.push(name);
  return `The JSON in ${name} is not a trace export. ${EXPECTED}`;
}
