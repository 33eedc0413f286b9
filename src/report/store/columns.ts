import { NO_FINGERPRINT } from '../input/fingerprint.js';

/** A growing list of numbers, kept outside the JavaScript heap where the collector's headroom does not multiply it. */
export class NumberColumn {
  #values: Float64Array | Uint32Array;

  constructor(Storage: typeof Float64Array | typeof Uint32Array = Uint32Array) {
    this.#values = new Storage(1024);
  }

  /** 0 for a row that was never set. */
  at(row: number): number {
    return row < this.#values.length ? (this.#values[row] as number) : 0;
  }

  set(row: number, value: number): void {
    // Memory that is never written to is not taken from the system.
    if (value === 0 && this.at(row) === 0) return;
    if (row >= this.#values.length) {
      const grown = this.#values instanceof Uint32Array ? new Uint32Array(4 * row) : new Float64Array(4 * row);
      grown.set(this.#values);
      this.#values = grown;
    }
    this.#values[row] = value;
  }
}

/** Sizes in bytes, up to 4 GB. One that is not known reads as NaN. */
export class SizeColumn {
  readonly #successors = new NumberColumn();

  at(row: number): number {
    return (this.#successors.at(row) || NaN) - 1;
  }

  set(row: number, size: number): void {
    this.#successors.set(row, Number.isNaN(size) ? 0 : Math.min(size + 1, 2 ** 32 - 1));
  }
}

/** Values that recur, such as names: each is stored once, and a row has its code. */
export class LabelColumn<Label> {
  readonly codes = new NumberColumn();
  readonly labels: Label[] = [];
  readonly #codeOf = new Map<string | undefined, number>();
  readonly #labelOf: (text: string | undefined) => Label;

  constructor(labelOf: (text: string | undefined) => Label) {
    this.#labelOf = labelOf;
  }

  static ofTexts(): LabelColumn<string | undefined> {
    const column = new LabelColumn((text) => text);
    // So that a row which was never set has no text.
    column.codeOf(undefined);
    return column;
  }

  at(row: number): Label {
    return this.labels[this.codes.at(row)] as Label;
  }

  set(row: number, text: string | undefined): void {
    this.codes.set(row, this.codeOf(text));
  }

  codeOf(text: string | undefined): number {
    let code = this.#codeOf.get(text);
    if (code === undefined) {
      code = this.labels.push(this.#labelOf(text)) - 1;
      this.#codeOf.set(text, code);
    }
    return code;
  }
}

const CHUNK_BYTES = 2 ** 22;
const LINE_FEED = 0x0a;

/** A line of text for each row, kept outside the heap. */
export class TextColumn {
  readonly #chunkOf = new NumberColumn();
  readonly #offsetOf = new NumberColumn();
  readonly #chunks: Buffer[] = [];
  #used = 0;

  at(row: number): string {
    const [chunk, offset] = [this.#chunkAt(row), this.#offsetOf.at(row)];
    return chunk.toString('utf8', offset, chunk.indexOf(LINE_FEED, offset));
  }

  /** Byte by byte, which makes no strings. */
  compare(row: number, other: number): number {
    const [a, b] = [this.#chunkAt(row), this.#chunkAt(other)];
    for (let i = this.#offsetOf.at(row), j = this.#offsetOf.at(other); ; i++, j++) {
      if (a[i] !== b[j] || a[i] === LINE_FEED) return (a[i] as number) - (b[j] as number);
    }
  }

  /** `lines` has one for each of `rows`, in which -1 is none. */
  setAll(rows: Int32Array, lines: string): void {
    const size = Buffer.byteLength(lines);
    if (this.#used + size > (this.#chunks.at(-1)?.length ?? 0)) {
      this.#chunks.push(Buffer.allocUnsafeSlow(Math.max(CHUNK_BYTES, size)));
      this.#used = 0;
    }
    const chunk = this.#chunks.at(-1) as Buffer;
    chunk.write(lines, this.#used);
    for (const row of rows) {
      if (row >= 0) this.#chunkOf.set(row, this.#chunks.length - 1);
      if (row >= 0) this.#offsetOf.set(row, this.#used);
      while (chunk[this.#used++] !== LINE_FEED);
    }
  }

  #chunkAt(row: number): Buffer {
    return this.#chunks[this.#chunkOf.at(row)] as Buffer;
  }
}

/** Numbers fingerprints from 1, in the order in which they are first seen. A `Map` would take thrice the memory. */
export class Numbering {
  #size = 0;
  #slots = new Uint32Array(1024);
  readonly #fingerprints = new NumberColumn(Float64Array);

  get size(): number {
    return this.#size;
  }

  /** 0 if it has none. */
  find(fingerprint: number): number {
    return this.#slots[this.#slotOf(fingerprint)] as number;
  }

  /** 0 for `NO_FINGERPRINT`. */
  add(fingerprint: number): number {
    if (fingerprint === NO_FINGERPRINT) return 0;
    const slot = this.#slotOf(fingerprint);
    if (this.#slots[slot] !== 0) return this.#slots[slot] as number;
    this.#slots[slot] = ++this.#size;
    this.#fingerprints.set(this.#size, fingerprint);
    if (2 * this.#size > this.#slots.length) {
      this.#slots = new Uint32Array(2 * this.#slots.length);
      for (let number = 1; number <= this.#size; number++)
        this.#slots[this.#slotOf(this.#fingerprints.at(number))] = number;
    }
    return this.#size;
  }

  #slotOf(fingerprint: number): number {
    const mask = this.#slots.length - 1;
    for (let slot = fingerprint & mask; ; slot = (slot + 1) & mask) {
      const number = this.#slots[slot] as number;
      if (number === 0 || this.#fingerprints.at(number) === fingerprint) return slot;
    }
  }
}
