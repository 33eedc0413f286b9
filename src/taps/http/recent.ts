/** Each entry is charged this, beside what it is said to weigh. */
const BYTES_OF_AN_ENTRY = 1_024;

/** The most recently used entries, up to a total size. Clients vanish without a word, and choose much of what is kept. */
export class Recent<Key, Value> {
  readonly #entries = new Map<Key, { readonly value: Value; readonly bytes: number }>();
  readonly #mostBytes: number;
  readonly #onForget: ((value: Value) => void) | undefined;
  #bytes = 0;

  constructor(mostBytes: number, onForget?: (value: Value) => void) {
    this.#mostBytes = mostBytes;
    this.#onForget = onForget;
  }

  /** Makes the entry the newest. */
  get(key: Key): Value | undefined {
    const entry = this.#entries.get(key);
    if (entry && this.#entries.delete(key)) this.#entries.set(key, entry);
    return entry?.value;
  }

  set(key: Key, value: Value, weight: number): Value {
    this.delete(key);
    const bytes = BYTES_OF_AN_ENTRY + weight;
    this.#entries.set(key, { value, bytes });
    this.#bytes += bytes;
    for (const [oldest, entry] of this.#entries) {
      if (this.#bytes <= this.#mostBytes || oldest === key) break;
      this.delete(oldest);
      this.#onForget?.(entry.value);
    }
    return value;
  }

  *entries(): Iterable<[Key, Value]> {
    for (const [key, { value }] of this.#entries) yield [key, value];
  }

  delete(key: Key): void {
    this.#bytes -= this.#entries.get(key)?.bytes ?? 0;
    this.#entries.delete(key);
  }
}
