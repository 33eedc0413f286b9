import { FrameBuffer, MOST_BYTES_READ, type Frame } from '../bytes/frame.js';
import type { Observer, Sighting } from '../bytes/observer.js';
import { withTraceparents } from '../bytes/traceparent.js';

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

/** Hands on one direction of a byte stream, and tells the observer of each line. */
export interface LineRelay {
  write(chunk: Buffer): void;
  end(): void;
}

type Forward = (bytes: Buffer) => void;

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
export function copyingLines(from: Line['from'], forward: Forward, observer: Observer<Line>): LineRelay {
  const line = new FrameBuffer();
  return {
    write(chunk): void {
      const atMs = performance.now();
      forward(chunk);
      forEachPiece(chunk, (piece, endsLine) => {
        line.add(piece);
        if (endsLine) observer.note({ from, atMs, frame: line.take() });
      });
    },
    end(): void {
      // Some peers take a last line with no line feed.
      if (line.bytes > 0) observer.note({ from, atMs: performance.now(), frame: line.take() });
    },
  };
}

/** Holds each of the client's lines until it is whole, to put our span's context in. One past the limit is copied. */
export function propagatingLines(forward: Forward, trace: NonNullable<Observer<Line>['trace']>): LineRelay {
  const line = new FrameBuffer();
  const held: Buffer[] = [];
  const endLine = (): void => {
    const traceparents = trace({ from: 'client', atMs: performance.now(), frame: line.take() });
    if (held.length > 0) forward(withTraceparents(Buffer.concat(held.splice(0)), traceparents));
  };
  return {
    write: (chunk) =>
      forEachPiece(chunk, (piece, endsLine) => {
        held.push(piece);
        line.add(piece);
        if (line.bytes > MOST_BYTES_READ) for (const bytes of held.splice(0)) forward(bytes);
        if (endsLine) endLine();
      }),
    end: endLine,
  };
}
