import { hash, randomBytes } from 'node:crypto';
import { canonicalJson } from './canonical-json.js';
import { Hmac } from './hmac.js';
import { joinSafe, ownText, type Safe } from './safe.js';

export type HashKey = string | Uint8Array;

const HASH_LENGTH = 12;

const keyed = (key: HashKey | undefined): Hmac | undefined =>
  key === undefined ? undefined : new Hmac(Buffer.from(key));

function digest(text: string, key: Hmac | undefined, length: number): Safe {
  const hex = key === undefined ? hash('sha256', text) : key.hexOf(text);
  return hex.slice(0, length) as Safe;
}

export function canonicalArguments(args: unknown): string {
  return canonicalJson(args ?? {});
}

/** The `mcp_spans.args_hash` of these arguments: 12 hex characters of SHA-256, or of HMAC-SHA-256 with a key. */
export function argsHash(args: unknown, key?: HashKey): string {
  return digest(canonicalArguments(args), keyed(key), HASH_LENGTH);
}

export function sessionDigest(sessionId: string): Safe {
  return joinSafe([ownText('s'), digest(sessionId, undefined, 16)], '_');
}

/** Whoever holds a task's id can fetch its result. */
export function taskDigest(taskId: string): Safe {
  return joinSafe([ownText('t'), digest(taskId, undefined, 16)], '_');
}

let processKey: Uint8Array | undefined;

export class ArgsHasher {
  /** Tells keys apart without revealing them; `none` for the plain formula. */
  readonly keyId: Safe;
  readonly #key: Hmac | undefined;

  /** One random key for the whole process, so that its instrumentations' hashes can be compared. */
  static withProcessKey(): ArgsHasher {
    return new ArgsHasher((processKey ??= randomBytes(32)));
  }

  constructor(key: HashKey | undefined) {
    this.#key = keyed(key);
    this.keyId = this.#key ? digest('mcp-spans key id', this.#key, 8) : ownText('none');
  }

  hash(canonical: string): Safe {
    return digest(canonical, this.#key, HASH_LENGTH);
  }
}
