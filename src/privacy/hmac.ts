import { hash } from 'node:crypto';

const BLOCK_BYTES = 64;
const DIGEST_BYTES = 32;
/** Most arguments fit in this. */
const REUSED_BYTES = 4_096;
const MOST_BYTES_PER_CHARACTER = 3;

/** The padded key, with room for a message after it. */
function keyBlock(key: Uint8Array, pad: number, room: number): Buffer {
  const block = Buffer.alloc(BLOCK_BYTES + room, pad);
  key.forEach((byte, index) => (block[index] = byte ^ pad));
  return block;
}

/** HMAC-SHA-256 as RFC 2104 defines it. Two one-shot hashes cost far less than one of Node's `Hmac` objects. */
export class Hmac {
  readonly #inner: Buffer;
  readonly #outer: Buffer;

  constructor(key: Uint8Array) {
    const fitting = key.length > BLOCK_BYTES ? hash('sha256', key, 'buffer') : key;
    this.#inner = keyBlock(fitting, 0x36, REUSED_BYTES);
    this.#outer = keyBlock(fitting, 0x5c, DIGEST_BYTES);
  }

  hexOf(text: string): string {
    const message =
      text.length * MOST_BYTES_PER_CHARACTER <= REUSED_BYTES
        ? this.#inner.subarray(0, BLOCK_BYTES + this.#inner.write(text, BLOCK_BYTES))
        : Buffer.concat([this.#inner.subarray(0, BLOCK_BYTES), Buffer.from(text)]);
    this.#outer.write(hash('sha256', message), BLOCK_BYTES, 'hex');
    return hash('sha256', this.#outer);
  }
}
