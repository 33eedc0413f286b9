/** Gives a promise while new calls should wait for export to catch up. It must never reject. */
export type Gate = () => Promise<void> | undefined;

let gate: Gate | undefined;

export function setGate(next: Gate | undefined): void {
  gate = next;
}

export function roomForSpans(): Promise<void> | undefined {
  return gate?.();
}
