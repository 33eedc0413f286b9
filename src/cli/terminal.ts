import type { Readable, Writable } from 'node:stream';
import { counted, printableLines } from '../report/format.js';
import { reasonOf, UserError } from '../user-error.js';

const PROGRESS_INTERVAL_MS = 200;
const CLEAR_LINE = '\r\u001b[K';

/** The parts of `process` that the reading commands use. */
interface Process {
  readonly stdin: Readable;
  readonly stdout: Writable;
  readonly stderr: Writable & { readonly isTTY?: boolean };
  readonly env: NodeJS.ProcessEnv;
}

export class Terminal {
  readonly process: Process;

  constructor(process: Process) {
    this.process = process;
    // `print` learns of a failure from its callback, and there is nowhere to tell of one on standard error.
    for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  }

  /** Returns whether anyone is still reading. */
  async print(lines: readonly string[]): Promise<boolean> {
    const error = await new Promise<NodeJS.ErrnoException | null | undefined>((resolve) => {
      this.process.stdout.write(printableLines(lines), resolve);
    });
    // With EPIPE the reader, such as `head`, has all that it wants.
    if (error && error.code !== 'EPIPE') throw new UserError(`Cannot write to standard output: ${reasonOf(error)}`);
    return !error;
  }

  warn(lines: readonly string[]): void {
    this.process.stderr.write(printableLines(lines));
  }

  /** Shows a running count on standard error while `read` works, if that is a terminal. */
  async withProgress<T>(read: (onProgress?: (spansRead: number) => void) => Promise<T>): Promise<T> {
    const { stderr } = this.process;
    if (!stderr.isTTY) return read();
    let shownAtMs = -Infinity;
    try {
      return await read((spansRead) => {
        if (performance.now() - shownAtMs < PROGRESS_INTERVAL_MS) return;
        shownAtMs = performance.now();
        stderr.write(`${CLEAR_LINE}Reading: ${counted(spansRead, 'span')}`);
      });
    } finally {
      stderr.write(CLEAR_LINE);
    }
  }
}
