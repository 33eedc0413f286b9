import type { IncomingMessage } from 'node:http';
import type { Transform } from 'node:stream';
import zlib from 'node:zlib';

/** How much of a body was read: all, a part, or none, as it was encoded in a way that we cannot undo. */
export type BodyEnd = 'whole' | 'cut' | 'unreadable';

export interface BodyReader {
  write(piece: Buffer): void;
  end(how: BodyEnd): void;
}

const DECODERS: ReadonlyMap<string, (() => Transform) | undefined> = new Map([
  ['gzip', zlib.createUnzip],
  ['x-gzip', zlib.createUnzip],
  ['deflate', zlib.createUnzip],
  ['br', zlib.createBrotliDecompress],
  // Since Node 22.15.
  ['zstd', (zlib as { createZstdDecompress?: () => Transform }).createZstdDecompress],
]);

/** A few bytes of Brotli can stand for gigabytes. Past both of these, decoding stops. */
const MOST_DECODED = { bytes: 128 * 1024 * 1024, forEachByte: 1000 };

export function encodingOf({ headers }: IncomingMessage): string | undefined {
  const encoding = headers['content-encoding']?.toLowerCase();
  return encoding === 'identity' || encoding === '' ? undefined : encoding;
}

export function isEventStream({ headers }: IncomingMessage): boolean {
  return headers['content-type']?.toLowerCase().startsWith('text/event-stream') ?? false;
}

function readDecoded(message: IncomingMessage, decoder: Transform, reader: BodyReader): void {
  let [encodedBytes, decodedBytes] = [0, 0];
  let how: BodyEnd = 'unreadable';
  // The decoder's pace holds the stream back, so that nothing piles up before it.
  message.pipe(decoder, { end: false });
  message.on('data', (chunk: Buffer) => (encodedBytes += chunk.length)).on('close', () => decoder.end());
  decoder.on('data', (piece: Buffer) => {
    reader.write(piece);
    decodedBytes += piece.length;
    if (decodedBytes > Math.max(MOST_DECODED.bytes, encodedBytes * MOST_DECODED.forEachByte)) decoder.destroy();
  });
  decoder.on('end', () => (how = 'whole')).on('error', () => {});
  decoder.on('close', () => reader.end(message.readableAborted ? 'cut' : how));
}

/** Gives the reader a decoded copy of a body that is on its way elsewhere. */
export function readBody(message: IncomingMessage, reader: BodyReader): void {
  const encoding = encodingOf(message);
  const decoder = encoding && DECODERS.get(encoding)?.();
  if (decoder) return readDecoded(message, decoder, reader);
  if (!encoding) message.on('data', (chunk: Buffer) => reader.write(chunk));
  message.on('close', () => reader.end(encoding ? 'unreadable' : message.complete ? 'whole' : 'cut'));
}
