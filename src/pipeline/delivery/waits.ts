/** How long export is waited for. */
export interface Wait {
  readonly withinMs: number;
  /** How long a receiver may be silent, beyond three times what its last answer took. */
  readonly patienceMs: number;
  /** How often a receiver that is down is tried. */
  readonly tries: number;
  readonly isLast: boolean;
}

export const WAITS = {
  flush: { withinMs: 30_000, patienceMs: 10_000, tries: 6, isLast: false },
  shutdown: { withinMs: 30_000, patienceMs: 1_100, tries: 3, isLast: true },
  /** MCP clients send SIGKILL two seconds after SIGTERM. */
  exit: { withinMs: 1_500, patienceMs: 1_100, tries: 3, isLast: true },
  /** For the metrics that count the spans which were just given up. */
  lastWord: { withinMs: 200, patienceMs: 200, tries: 2, isLast: true },
} as const satisfies Record<string, Wait>;

/** Asked again and again during a wait. */
export type IsWorthWaiting = () => boolean;

/** Gives a function that says how long ago the count last changed, as far as its calls have seen. */
export function timeSinceChange(count: () => number): () => number {
  let last: { readonly count: number; readonly atMs: number } | undefined;
  return () => {
    if (last?.count !== count()) last = { count: count(), atMs: performance.now() };
    return performance.now() - last.atMs;
  };
}
