import { useLayoutEffect, useState } from 'preact/hooks';

/** A value that can be watched. */
export class Cell<Value> {
  readonly #watchers = new Set<() => void>();
  #value: Value;

  constructor(value: Value) {
    this.#value = value;
  }

  get value(): Value {
    return this.#value;
  }

  set(value: Value): void {
    if (value === this.#value) return;
    this.#value = value;
    for (const watcher of this.#watchers) watcher();
  }

  /** Returns the function that ends it. */
  watch(watcher: () => void): () => void {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  /** Also resolves when the signal aborts. */
  until(test: (value: Value) => boolean, signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const check = (): void => {
        if (!signal.aborted && !test(this.#value)) return;
        stop();
        signal.removeEventListener('abort', check);
        resolve();
      };
      const stop = this.watch(check);
      signal.addEventListener('abort', check);
      check();
    });
  }
}

export function useCell<Value>(cell: Cell<Value>): Value {
  const [, setSeen] = useState(cell.value);
  useLayoutEffect(() => cell.watch(() => setSeen(cell.value)), [cell]);
  return cell.value;
}
