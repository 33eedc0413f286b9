import { Skimmer, type Found } from './skimmer.js';

const PATH = ['params', '_meta', 'traceparent'];
const WANTED = { params: { _meta: { traceparent: {} } } };

interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

function insertion(bytes: Buffer, object: Found, path: readonly string[], traceparent: string): Edit {
  const inside = bytes.indexOf('{', object.start) + 1;
  const isEmpty = bytes.toString('latin1', inside, bytes.indexOf('}', inside)).trim() === '';
  const members = JSON.stringify(path.reduceRight<unknown>((value, name) => ({ [name]: value }), traceparent));
  return { start: inside, end: inside, text: members.slice(1, -1) + (isEmpty ? '' : ',') };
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

/**
 * Sets `params._meta.traceparent` in a message, or in those of a batch, and changes no other byte. The bytes are valid
 * JSON, and `traceparents` has an entry for each object at their top.
 */
export function withTraceparents(bytes: Buffer, traceparents: readonly (string | undefined)[]): Buffer {
  if (!traceparents.some(Boolean)) return bytes;
  const skimmer = new Skimmer(WANTED);
  skimmer.write(bytes);
  const pieces: Buffer[] = [];
  let copied = 0;
  for (const [index, message] of skimmer.messages.entries()) {
    const traceparent = traceparents[index];
    const edit = traceparent && editOf(bytes, message, PATH, traceparent);
    if (!edit) continue;
    pieces.push(bytes.subarray(copied, edit.start), Buffer.from(edit.text));
    copied = edit.end;
  }
  return Buffer.concat([...pieces, bytes.subarray(copied)]);
}
