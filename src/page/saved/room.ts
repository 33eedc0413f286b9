/** JSON that cannot end the script element that it stands in, nor disguise itself in an editor. */
export function inertJson(value: unknown): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(/[<\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, escaped);
}

export function sizeOf(value: unknown): number {
  return Buffer.byteLength(inertJson(value));
}

/** Takes things until one does not fit, and none after it. */
export class Room {
  readonly #outer: Room | undefined;
  #bytes: number;
  #isFull = false;

  constructor(bytes: number, outer?: Room) {
    this.#bytes = bytes;
    this.#outer = outer;
  }

  get isFull(): boolean {
    return this.#isFull;
  }

  part(share: number): Room {
    return new Room(this.#bytes * share, this);
  }

  take(value: unknown): boolean {
    const size = sizeOf(value);
    this.#isFull ||= size > this.#bytes;
    if (!this.#isFull) this.#spend(size);
    return !this.#isFull;
  }

  #spend(size: number): void {
    this.#bytes -= size;
    if (this.#outer) this.#outer.#spend(size);
  }
}
