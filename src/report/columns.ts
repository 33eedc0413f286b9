/** A growing list of numbers, kept outside the JavaScript heap where the collector's headroom does not multiply it. */
export class NumberColumn {
  readonly #Storage: Float64ArrayConstructor | Uint32ArrayConstructor;
  #values: Float64Array | Uint32Array;
  #length = 0;

  constructor(Storage: Float64ArrayConstructor | Uint32ArrayConstructor = Float64Array) {
    this.#Storage = Storage;
    this.#values = new Storage(1024);
  }

  get length(): number {
    return this.#length;
  }

  push(value: number): void {
    if (this.#length === this.#values.length) {
      const grown = new this.#Storage(this.#length * 2);
      grown.set(this.#values);
      this.#values = grown;
    }
    this.#values[this.#length++] = value;
  }

  at(row: number): number {
    return this.#values[row] as number;
  }
}

/** A growing list of values that recur, such as names: each is stored once. */
export class LabelColumn<Label extends string | boolean | undefined> {
  readonly #codes = new NumberColumn(Uint32Array);
  readonly #codeOf = new Map<Label, number>();
  readonly #labels: Label[] = [];

  push(label: Label): void {
    let code = this.#codeOf.get(label);
    if (code === undefined) {
      code = this.#labels.push(label) - 1;
      this.#codeOf.set(label, code);
    }
    this.#codes.push(code);
  }

  at(row: number): Label {
    return this.#labels[this.#codes.at(row)] as Label;
  }
}

export const NO_FINGERPRINT = -1;

/** 53 bits that stand for a text which is only ever compared, so that a million distinct ids need not be kept. */
export function fingerprint(text: string | undefined): number {
  if (text === undefined) return NO_FINGERPRINT;
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    low = Math.imul(low ^ unit, 0x85ebca6b);
    low ^= low >>> 15;
    high = Math.imul(high ^ low, 0xc2b2ae35);
    high ^= high >>> 13;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
