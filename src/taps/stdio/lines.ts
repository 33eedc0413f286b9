import { FrameBuffer, MOST_BYTES_READ, type Frame } from '../bytes/frame.js';
import type { Sighting, TraceparentFor } from '../bytes/observer.js';
import { HeldRequest } from '../bytes/traceparent.js';

export interface Line extends Sighting {
  readonly from: 'client' | 'server';
  readonly frame: Frame;
}

/** The last sighting of all. */
export interface ServerEnd extends Sighting {
  readonly from: 'process';
  /** As in a shell: 128 + n for a signal, and 126 or 127 for a command that could not be started. */
  readonly exitCode: number;
  readonly wasStarted: boolean;
  /** Whether we passed on or sent a signal to stop it. */
  readonly wasStopped: boolean;
}

export type StdioSighting = Line | ServerEnd;

/** Hands on one direction of a byte stream, and tells of each line. */
export interface LineRelay {
  write(chunk: Buffer): void;
  end(): void;
}

type Forward = (bytes: Buffer) => void;
type Note = (line: Line) => void;

const LINE_FEED = 0x0a;

/** Cuts a chunk after each line feed. */
function forEachPiece(chunk: Buffer, take: (piece: Buffer, endsLine: boolean) => void): void {
  for (let start = 0; start < chunk.length;) {
    const end = chunk.indexOf(LINE_FEED, start) + 1 || chunk.length;
    take(end - start === chunk.length ? chunk : chunk.subarray(start, end), chunk[end - 1] === LINE_FEED);
    start = end;
  }
}

/** Forwards each chunk as it is, and only then looks at it. */
export function copyingLines(from: Line['from'], forward: Forward, note: Note): LineRelay {
  const line = new FrameBuffer();
  return {
    write(chunk): void {
      const atMs = performance.now();
      forward(chunk);
      forEachPiece(chunk, (piece, endsLine) => {
        line.add(piece);
        if (endsLine) note({ from, atMs, frame: line.take() });
      });
    },
    end(): void {
      // Some peers take a last line with no line feed.
      if (line.bytes > 0) note({ from, atMs: performance.now(), frame: line.take() });
    },
  };
}

/** Holds each of the client's lines until it is whole, to put our span's context in. One past the limit is copied. */
export function propagatingLines(forward: Forward, note: Note, traceparentFor: TraceparentFor): LineRelay {
  const copying = copyingLines('client', forward, note);
  /** Absent while a line is copied. */
  let held: HeldRequest | undefined = new HeldRequest();
  const endLine = (): void => {
    if (held && held.bytes > 0) {
      const atMs = performance.now();
      const { original, edited, traceparents } = held.propagate(traceparentFor);
      forward(edited);
      note({ from: 'client', atMs, frame: original.toString(), traceparents });
    }
    held = new HeldRequest();
  };
  return {
    write: (chunk) =>
      forEachPiece(chunk, (piece, endsLine) => {
        if (held) held.add(piece);
        else copying.write(piece);
        if (held && held.bytes > MOST_BYTES_READ) {
          for (const bytes of held.pieces) copying.write(bytes);
          held = undefined;
        }
        if (endsLine) endLine();
      }),
    end(): void {
      endLine();
      copying.end();
    },
  };
}
