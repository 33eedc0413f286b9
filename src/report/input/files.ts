import { closeSync, createReadStream, lstatSync, openSync, readSync, statSync } from 'node:fs';
import { UserError } from '../../user-error.js';
import type { Batch, ParsedBlock } from './batch.js';
import { BLOCK_BYTES, blocksOf, GZIP_START } from './blocks.js';
import type { Place } from './bodies.js';
import type { Damage } from './documents.js';
import { whyUnreadable } from './folders.js';
import type { Parsers } from './parsers.js';
import type { InputTally } from './tally.js';

export const STDIN_NAME = 'standard input';
const EXPECTED = 'Expected OTLP JSON with "resourceSpans", or a download from Jaeger or Tempo, in UTF-8.';

export interface Reader {
  readonly parsers: Parsers;
  /** Whether to keep in memory the bodies that cannot be read again. */
  readonly keepsBodies: boolean;
  readonly take: (batch: Batch, place: Place) => void;
}

/** What has been read of one file so far. */
class Progress {
  /** Where the next read begins. */
  offset = 0;
  lines = 0;
  hasExport = false;
  hasOtherJson = false;
  damage: Damage | undefined;
  /** A document that has not ended. It is damage until the rest of it arrives. */
  tail: Damage | undefined;
  error: unknown;
  #tailLines = 0;

  /** The tail is about to be read again. */
  resume(): void {
    this.tail = this.error = undefined;
    this.#tailLines = 0;
  }

  add(block: ParsedBlock, offset: number): void {
    // The last block's tail is damage for good once another block follows it.
    this.lines += this.#tailLines;
    const inFile = ({ damagedLines, firstLine }: Damage): Damage => ({
      damagedLines,
      firstLine: this.lines + firstLine,
    });
    this.damage = sumOf([this.damage, this.tail, ...block.damage.map(inFile)]);
    this.tail = block.tail && inFile(block.tail);
    this.lines += block.lines;
    this.#tailLines = block.tailLines;
    this.offset = offset + block.bytes;
    this.hasExport ||= block.hasExport;
    this.hasOtherJson ||= block.hasOtherJson;
  }
}

function sumOf(damage: readonly (Damage | undefined)[]): Damage | undefined {
  return damage.reduce((sum, next) =>
    sum && next ? { ...sum, damagedLines: sum.damagedLines + next.damagedLines } : (sum ?? next),
  );
}

/** A file, or standard input. Each read of a plain file goes on from where the last one ended. */
export class SpanFile {
  readonly #name: string;
  #progress = new Progress();
  #seen = { ino: -1, size: -1 };

  constructor(name: string) {
    this.#name = name;
  }

  async readNew(reader: Reader): Promise<void> {
    await this.#catching(async () => {
      const stats = statSync(this.#name);
      const seen = this.#seen;
      if (stats.ino === seen.ino && stats.size === seen.size) return;
      this.#seen = { ino: stats.ino, size: stats.size };
      if (!stats.isFile()) return this.#read(createReadStream(this.#name, { highWaterMark: BLOCK_BYTES }), reader);

      const file = openSync(this.#name, 'r');
      try {
        const isZipped = stats.size > 0 && readAt(file, 0, 1)[0] === GZIP_START;
        const hasGrown = stats.ino === seen.ino && stats.size > seen.size;
        if (isZipped || !hasGrown) this.#progress = new Progress();
        await this.#read(chunksOf(file, this.#progress.offset, stats.size), reader, isZipped ? undefined : this.#name);
      } finally {
        closeSync(file);
      }
    });
  }

  readStream(stream: AsyncIterable<Buffer>, reader: Reader): Promise<void> {
    return this.#catching(() => this.#read(stream, reader));
  }

  addTo(tally: InputTally): void {
    const { hasExport, hasOtherJson, error } = this.#progress;
    const damage = this.#damage();
    tally.damaged_lines += damage?.damagedLines ?? 0;
    if (damage) tally.first_damage ??= `${this.#name}:${damage.firstLine}`;
    if (error || (hasOtherJson && !hasExport && !damage)) tally.skipped_files.push(this.#name);
  }

  /** Why it held no export, if it held none. */
  problem(): string | undefined {
    const { hasExport, hasOtherJson, error } = this.#progress;
    const [name, damage] = [this.#name, this.#damage()];
    if (hasExport) return undefined;
    if (error) return whyUnreadable(name, error);
    if (damage) return `The text from line ${damage.firstLine} of ${name} is not valid JSON. ${EXPECTED}`;
    return hasOtherJson ? `The JSON in ${name} is not a trace export. ${EXPECTED}` : `No spans: ${name} is empty.`;
  }

  #damage(): Damage | undefined {
    return sumOf([this.#progress.damage, this.#progress.tail]);
  }

  /** With a `path`, the stream is that file's bytes as they are. */
  async #read(stream: AsyncIterable<Buffer>, reader: Reader, path?: string): Promise<void> {
    const progress = this.#progress;
    let next = progress.offset;
    progress.resume();
    for await (const block of blocksOf(stream)) {
      const [offset, length] = [next, block.length];
      next += length;
      await reader.parsers.parse(block, reader.keepsBodies && path === undefined, (parsed) => {
        progress.add(parsed, offset);
        reader.take(parsed.batch, path === undefined ? parsed.batch.packedBodies : { path, offset, length });
      });
    }
  }

  async #catching(read: () => Promise<void>): Promise<void> {
    try {
      await read();
    } catch (error) {
      const { errno, code } = error as NodeJS.ErrnoException;
      // A folder's oldest files are deleted at any time, also between its listing and now. A broken link is still there.
      if (code === 'ENOENT' && !lstatSync(this.#name, { throwIfNoEntry: false })) return;
      // The file system and zlib set `errno`.
      if (errno !== undefined) return void (this.#progress.error = error);
      if (!(error instanceof RangeError) && code !== 'ERR_STRING_TOO_LONG') throw error;
      throw new UserError(`A JSON document in ${this.#name} is too large to parse. Write one export request a line.`);
    }
  }
}

/** Not a stream, which costs more to set up than a small file does to read. */
async function* chunksOf(file: number, start: number, end: number): AsyncGenerator<Buffer> {
  for (let at = start; at < end; at += BLOCK_BYTES) yield readAt(file, at, Math.min(BLOCK_BYTES, end - at));
}

function readAt(file: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(file, bytes, 0, length, position));
}
