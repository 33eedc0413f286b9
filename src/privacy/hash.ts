import { createHmac, hash, randomBytes } from 'node:crypto';
import { canonicalJson } from './canonical-json.js';
import { lazy } from './lazy.js';
import { joinSafe, ownText, type Safe } from './safe.js';

export type HashKey = string | Uint8Array;

const HASH_LENGTH = 12;
const ID_LENGTH = 16;

function digest(text: string, key: HashKey | undefined, length: number): Safe {
  const hex = key === undefined ? hash('sha256', text) : createHmac('sha256', key).update(text).digest('hex');
  return hex.slice(0, length) as Safe;
}

export function canonicalArguments(args: unknown): string {
  return canonicalJson(args ?? {});
}

/** The `mcp_spans.args_hash` of these arguments: 12 hex characters of SHA-256, or of HMAC-SHA-256 with a key. */
export function argsHash(args: unknown, key?: HashKey): string {
  return digest(canonicalArguments(args), key, HASH_LENGTH);
}

const idDigest = (kind: Safe, id: string): Safe => joinSafe([kind, digest(id, undefined, ID_LENGTH)], '_');

export function sessionDigest(sessionId: string): Safe {
  return idDigest(ownText('s'), sessionId);
}

/** Whoever holds a task's id can fetch its result. */
export function taskDigest(taskId: string): Safe {
  return idDigest(ownText('t'), taskId);
}

/** Unkeyed, so that it is the same on every server that the conversation reaches. */
export function conversationDigest(conversationId: string): Safe {
  return idDigest(ownText('c'), conversationId);
}

/** Of a tool's definition as canonical JSON, so the order of its members does not count. */
export function definitionDigest(canonical: string): Safe {
  return digest(canonical, undefined, HASH_LENGTH);
}

/** Drawn at the first call, as some hosts allow nothing random while modules load. */
const processKey = lazy(() => randomBytes(32));

export class ArgsHasher {
  readonly #key: () => HashKey | undefined;
  #keyId: Safe | undefined;

  /** One random key for the whole process, so that its instrumentations' hashes can be compared. */
  static withProcessKey(): ArgsHasher {
    return new ArgsHasher(processKey);
  }

  static withKey(key: HashKey | undefined): ArgsHasher {
    const copy = key === undefined ? undefined : Buffer.from(key);
    return new ArgsHasher(() => copy);
  }

  private constructor(key: () => HashKey | undefined) {
    this.#key = key;
  }

  /** Tells keys apart without revealing them; `none` for the plain formula. */
  get keyId(): Safe {
    const key = this.#key();
    return (this.#keyId ??= key ? digest('mcp-spans key id', key, 8) : ownText('none'));
  }

  hash(canonical: string): Safe {
    return digest(canonical, this.#key(), HASH_LENGTH);
  }
}
