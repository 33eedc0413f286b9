/** Ends a `keepAwake`. It is to be called straight after the spans are written, and the host then waits for those. */
export type Release = () => void;

/** What our own pipelines offer to the instrumentations that they export for. A host's provider offers none of it. */
export interface Outlet {
  /** A promise while new calls should wait for export to catch up. It never rejects, and settles within 100 ms. */
  roomForSpans?(): Promise<void> | undefined;
  /** Only a program that serves on its standard input is finished when that ends. */
  servingStdio?(): void;
  /** On a host that stops with its response: has it wait for a span that is to come. Called inside that request. */
  keepAwake?(): Release;
}
