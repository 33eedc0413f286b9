import type { Input } from '../report/input/source.js';
import { counted, printableLines } from '../report/view/format.js';

const PROGRESS_INTERVAL_MS = 200;
const CLEAR_LINE = '\r\u001b[K';

export function print(lines: readonly string[]): void {
  process.stdout.write(printableLines(lines));
}

export function warn(lines: readonly string[]): void {
  process.stderr.write(printableLines(lines));
}

/** Shows a running count on standard error while `read` works, if that is a terminal. */
export async function withProgress<T>(sources: readonly string[], read: (input: Input) => Promise<T>): Promise<T> {
  if (!process.stderr.isTTY) return read({ sources });
  let shownAtMs = -Infinity;
  const onProgress = (spansRead: number): void => {
    if (performance.now() - shownAtMs < PROGRESS_INTERVAL_MS) return;
    shownAtMs = performance.now();
    process.stderr.write(`${CLEAR_LINE}Reading: ${counted(spansRead, 'span')}`);
  };
  try {
    return await read({ sources, onProgress });
  } finally {
    process.stderr.write(CLEAR_LINE);
  }
}
