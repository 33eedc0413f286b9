import { diag } from '@opentelemetry/api';

const warned = new Set<string>();
let write = (line: string): void => diag.warn(line);

/** Our pipeline has a place for warnings even when the program set no diagnostic logger. */
export function sendWarningsTo(sink: (line: string) => void): void {
  write = sink;
}

export function warnOnce(message: string): void {
  if (warned.has(message)) return;
  warned.add(message);
  try {
    write(`mcp-spans: ${message}`);
  } catch {
    // A broken logger must not reach the call either.
  }
}

/** Runs a step of telemetry so that its fault spares the call. The error's text may quote data, so it is not logged. */
export function guard<T>(step: string, run: () => T): T | undefined {
  try {
    return run();
  } catch (error) {
    warnOnce(
      `${step} failed with ${error instanceof Error ? error.constructor.name : 'a throw'}; calls are unaffected`,
    );
    return undefined;
  }
}
