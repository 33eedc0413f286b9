export const LIMITS = {
  characters: 512,
  /** A statement's fault may stand anywhere in it. */
  sqlCharacters: 2_048,
  items: 20,
  keys: 50,
  levels: 6,
  bytes: 4096,
  /** Levels of JSON inside strings. */
  embeddings: 3,
  recordIds: 20,
  /** What one pass may read, in the unit of text-reader.ts. A full body of ordinary text takes about two thirds. */
  reading: 11_000,
} as const;
