/** What our own pipeline offers to the instrumentations that it exports for. A host's provider offers none of it. */
export interface Outlet {
  /** A promise while new calls should wait for export to catch up. It never rejects, and settles within 100 ms. */
  roomForSpans(): Promise<void> | undefined;
  /** Only a program that serves on its standard input is finished when that ends. */
  servingStdio(): void;
}
