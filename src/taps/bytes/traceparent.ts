import type { TraceparentFor } from './observer.js';
import { Skimmer, type Found } from './skimmer.js';

const PATH = ['params', '_meta', 'traceparent'];
const WANTED = { id: {}, method: {}, params: { _meta: { traceparent: {} } } };
/** The later requests of a batch pass unchanged. */
const MOST_REQUESTS = 1000;
const [SPACE, OPEN_OBJECT, CLOSE_OBJECT] = [0x20, 0x7b, 0x7d];

interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

function insertion(bytes: Buffer, object: Found, path: readonly string[], traceparent: string): Edit {
  const inside = bytes.indexOf(OPEN_OBJECT, object.start) + 1;
  let first = inside;
  while (bytes[first]! <= SPACE) first++;
  const members = `"${path.join('":{"')}":"${traceparent}"${'}'.repeat(path.length - 1)}`;
  return { start: inside, end: inside, text: bytes[first] === CLOSE_OBJECT ? members : `${members},` };
}

function replacement(bytes: Buffer, { start, end }: Found, traceparent: string): Edit {
  const old = bytes.toString('latin1', start, end);
  return {
    start: start + old.length - old.trimStart().length,
    end: start + old.trimEnd().length,
    text: JSON.stringify(traceparent),
  };
}

/** Nothing where `params` or `_meta` is not an object: what the server makes of that is not for us to change. */
function editOf(bytes: Buffer, found: Found, path: readonly string[], traceparent: string): Edit | undefined {
  const [name, ...rest] = path;
  if (name === undefined) return replacement(bytes, found, traceparent);
  if (!found.members) return undefined;
  const member = found.members.get(name);
  return member ? editOf(bytes, member, rest, traceparent) : insertion(bytes, found, path, traceparent);
}

function valueAt(found: Found, path: readonly string[]): unknown {
  return path.reduce<Found | undefined>((outer, name) => outer?.members?.get(name), found)?.value;
}

export interface Propagated {
  readonly original: Buffer;
  readonly edited: Buffer;
  readonly traceparents: readonly string[];
}

/** Holds a request, or a batch, until it is whole. Each piece is skimmed as it comes, so no step takes long. */
export class HeldRequest {
  readonly pieces: Buffer[] = [];
  readonly #skimmer = new Skimmer(WANTED, MOST_REQUESTS);
  #bytes = 0;

  get bytes(): number {
    return this.#bytes;
  }

  add(piece: Buffer): void {
    this.pieces.push(piece);
    this.#bytes += piece.length;
    this.#skimmer.write(piece);
  }

  /** Sets `params._meta.traceparent` in each request that gets a span, and changes no other byte. */
  propagate(traceparentFor: TraceparentFor, inHeader?: unknown): Propagated {
    const original = this.pieces.length === 1 ? this.pieces[0]! : Buffer.concat(this.pieces);
    const traceparents: string[] = [];
    const parts: Buffer[] = [];
    let copied = 0;
    for (const message of this.#skimmer.isBalanced ? this.#skimmer.messages : []) {
      const traceparent = traceparentFor({
        method: valueAt(message, ['method']),
        hasId: message.members!.has('id'),
        parents: [valueAt(message, PATH), inHeader],
      });
      if (!traceparent) continue;
      traceparents.push(traceparent);
      const edit = editOf(original, message, PATH, traceparent);
      if (!edit) continue;
      parts.push(original.subarray(copied, edit.start), Buffer.from(edit.text));
      copied = edit.end;
    }
    const edited = parts.length > 0 ? Buffer.concat([...parts, original.subarray(copied)]) : original;
    return { original, edited, traceparents };
  }
}
