/** A table that is built on first use, so that importing the rules stays cheap. */
export function lazy<T>(build: () => T): () => T {
  let built: T | undefined;
  return () => (built ??= build());
}
