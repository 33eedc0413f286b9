type Numbers = Float64Array | Uint32Array | Uint8Array;
type Storage = new (length: number) => Numbers;

/** A list that another thread's list can be added to. */
export interface Column<Share> {
  share(): Share;
  /** The share is used up. */
  merge(share: Share): void;
}

/** A growing list of numbers, kept outside the JavaScript heap where the collector's headroom does not multiply it. */
export class NumberColumn implements Column<Numbers> {
  readonly #Storage: Storage;
  #values: Numbers;
  #length = 0;

  constructor(Storage: Storage = Float64Array) {
    this.#Storage = Storage;
    this.#values = new Storage(1024);
  }

  get length(): number {
    return this.#length;
  }

  push(value: number): void {
    if (this.#length === this.#values.length) this.#growTo(this.#length * 2);
    this.#values[this.#length++] = value;
  }

  at(row: number): number {
    return this.#values[row] as number;
  }

  set(row: number, value: number): void {
    this.#values[row] = value;
  }

  share(): Numbers {
    return this.#values.subarray(0, this.#length);
  }

  merge(values: Numbers): void {
    if (this.#length + values.length > this.#values.length) this.#growTo(this.#length + values.length);
    this.#values.set(values, this.#length);
    this.#length += values.length;
  }

  #growTo(capacity: number): void {
    const grown = new this.#Storage(capacity);
    grown.set(this.#values);
    this.#values = grown;
  }
}

interface Labels<Label> {
  readonly codes: Numbers;
  readonly labels: readonly Label[];
}

/** A growing list of values that recur, such as names: each is stored once. */
export class LabelColumn<Label extends string | undefined = string | undefined> implements Column<Labels<Label>> {
  readonly #codes = new NumberColumn(Uint32Array);
  readonly #codeOf = new Map<Label, number>();
  readonly #labels: Label[] = [];
  #lastCode = 0;

  push(label: Label): void {
    this.#codes.push(this.#codeFor(label));
  }

  at(row: number): Label {
    return this.#labels[this.#codes.at(row)] as Label;
  }

  set(row: number, label: Label): void {
    this.#codes.set(row, this.#codeFor(label));
  }

  /** The rows by their labels, each group in the order given. */
  group(rows: readonly number[]): [label: Label, rows: readonly number[]][] {
    if (this.#labels.length === 1 && rows.length > 0) return [[this.#labels[0] as Label, rows]];
    const groups: number[][] = [];
    for (const row of rows) (groups[this.#codes.at(row)] ??= []).push(row);
    return Object.entries(groups).map(([code, own]) => [this.#labels[Number(code)] as Label, own]);
  }

  share(): Labels<Label> {
    return { codes: this.#codes.share(), labels: this.#labels };
  }

  merge({ codes, labels }: Labels<Label>): void {
    const ownCodes = labels.map((label) => this.#codeFor(label));
    for (let row = 0; row < codes.length; row++) codes[row] = ownCodes[codes[row] as number] as number;
    this.#codes.merge(codes);
  }

  #codeFor(label: Label): number {
    // Most labels equal the one before, and comparing is cheaper than hashing.
    if (this.#labels.length > 0 && this.#labels[this.#lastCode] === label) return this.#lastCode;
    let code = this.#codeOf.get(label);
    if (code === undefined) {
      code = this.#labels.push(label) - 1;
      this.#codeOf.set(label, code);
    }
    return (this.#lastCode = code);
  }
}

/** A growing list of span ids, each as two 32-bit numbers. */
export class SpanIdColumn implements Column<Numbers> {
  readonly #halves = new NumberColumn(Uint32Array);

  push(spanId: string): void {
    this.#halves.push(parseInt(spanId.slice(0, 8), 16));
    this.#halves.push(parseInt(spanId.slice(8), 16));
  }

  at(row: number): string {
    return [2 * row, 2 * row + 1].map((half) => this.#halves.at(half).toString(16).padStart(8, '0')).join('');
  }

  share(): Numbers {
    return this.#halves.share();
  }

  merge(halves: Numbers): void {
    this.#halves.merge(halves);
  }
}

export function shareColumns(columns: readonly Column<unknown>[]): unknown[] {
  return columns.map((column) => column.share());
}

export function mergeColumns(columns: readonly Column<unknown>[], shares: readonly unknown[]): void {
  columns.forEach((column, index) => column.merge(shares[index]));
}
