import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';

export const BLOCK_BYTES = 1024 * 1024;
export const GZIP_START = 0x1f;
const CLOSING_BRACE = 0x7d;
const SPACE = 0x20;

/** Cuts a stream between JSON documents, into blocks that have their own memory, so each can move to any thread. */
export async function* blocksOf(stream: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let chunks: Buffer[] = [];
  let size = 0;
  let wantedSize = BLOCK_BYTES;
  try {
    for await (const chunk of await unzipped(stream)) {
      chunks.push(chunk);
      size += chunk.length;
      if (size < wantedSize) continue;
      const bytes = joined(chunks, size);
      const cut = lastDocumentStart(bytes);
      chunks = [cut > 0 ? Buffer.from(bytes.subarray(cut)) : bytes];
      size -= cut;
      // Doubling keeps the copying of one long document in proportion to its length.
      wantedSize = Math.max(BLOCK_BYTES, 2 * size);
      if (cut > 0) yield bytes.subarray(0, cut);
    }
  } finally {
    // Also when the stream breaks, as a gzip file that was cut short does.
    if (size > 0) yield joined(chunks, size);
  }
}

/** Unlike `Buffer.concat`, never in memory that small buffers share. */
function joined(chunks: readonly Buffer[], size: number): Buffer {
  const bytes = Buffer.allocUnsafeSlow(size);
  let at = 0;
  for (const chunk of chunks) at += chunk.copy(bytes, at);
  return bytes;
}

/** Within a document no `{` follows a `}` without a comma, and no string holds a line break. */
function lastDocumentStart(bytes: Buffer): number {
  for (let at = bytes.lastIndexOf('\n{'); at > 0; at = bytes.lastIndexOf('\n{', at - 1)) {
    let before = at;
    while ((bytes[before] ?? Infinity) <= SPACE) before -= 1;
    if (bytes[before] === CLOSING_BRACE) return at + 1;
  }
  return 0;
}

async function unzipped(stream: AsyncIterable<Buffer>): Promise<AsyncIterable<Buffer> | Buffer[]> {
  const rest = stream[Symbol.asyncIterator]() as AsyncIterableIterator<Buffer>;
  const first = await rest.next();
  if (first.done) return [];
  const whole = (async function* () {
    yield first.value;
    yield* rest;
  })();
  // The stream that it returns carries any error.
  return first.value[0] === GZIP_START ? pipeline(whole, createGunzip({ chunkSize: BLOCK_BYTES }), () => {}) : whole;
}
