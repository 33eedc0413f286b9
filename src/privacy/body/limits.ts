export const LIMITS = {
  characters: 512,
  items: 20,
  keys: 50,
  levels: 6,
  bytes: 4096,
  /** Levels of JSON inside strings. */
  embeddings: 3,
  recordIds: 20,
  /** What one pass may read, in the unit of `ScrubbedText.cost`. Text that is masked away uses up no bytes. */
  reading: 8192,
} as const;
