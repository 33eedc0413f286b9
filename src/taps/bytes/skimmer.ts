/** The members to look for in an object, each with those to look for inside it. */
export interface Wanted {
  readonly [name: string]: Wanted;
}

/** A JSON value's place in the bytes, counting the white space around it. */
export interface Found {
  readonly start: number;
  end?: number;
  /** The value itself, if it is short. */
  value?: unknown;
  /** The wanted members, if the value is an object in which some are wanted. */
  members?: Map<string, Found>;
}

/** What was found, as the value that it is a part of. */
export function valueOf({ members, value }: Found): unknown {
  if (!members) return value;
  const object: Record<string, unknown> = {};
  for (const [name, found] of members) object[name] = valueOf(found);
  return object;
}

interface OpenObject {
  readonly wanted: Wanted;
  readonly members: Map<string, Found>;
  nameStart: number;
  member?: { readonly found: Found; readonly wanted: Wanted } | undefined;
}

const LONGEST_VALUE = 4096;
const LONGEST_NAME = 14;
/** From here on, a native search is quicker than a loop. */
const LONG_STRING = 64;
const NO_BYTES = Buffer.alloc(0);
const [QUOTE, BACKSLASH, COLON, COMMA, OPEN_OBJECT, CLOSE_OBJECT, OPEN_LIST, CLOSE_LIST] = Buffer.from('"\\:,{}[]');

/** Most of what is looked at is a short name in plain ASCII, for which a decoder and a parser are slow. */
function shortStringIn(piece: Buffer, from: number, end: number): string | undefined {
  if (end - from > LONGEST_NAME || end - from < 2 || piece[from] !== QUOTE || piece[end - 1] !== QUOTE)
    return undefined;
  let text = '';
  for (let at = from + 1; at < end - 1; at++) {
    const byte = piece[at]!;
    if (byte === BACKSLASH || byte > 0x7e) return undefined;
    text += String.fromCharCode(byte);
  }
  return text;
}

function nextQuoteOrItsEscapes(piece: Buffer, from: number): number {
  const quote = piece.indexOf(QUOTE!, from);
  let at = quote === -1 ? piece.length : quote;
  while (piece[at - 1] === BACKSLASH) at--;
  return at;
}

/**
 * Finds a few members of a JSON-RPC message, or of each in a batch, wherever they stand. It takes the bytes piece by
 * piece and keeps next to none of them. It does not check that they are JSON.
 */
export class Skimmer {
  readonly messages: Found[] = [];
  readonly #wanted: Wanted;
  readonly #mostMessages: number;
  readonly #open: OpenObject[] = [];
  /** How deep we are in lists and objects that are of no interest. */
  #skippedDepth = 0;
  #isInBatch = false;
  #isInString = false;
  #isEscaped = false;
  #offset = 0;
  #recent: Buffer = NO_BYTES;

  constructor(wanted: Wanted, mostMessages = Infinity) {
    this.#wanted = wanted;
    this.#mostMessages = mostMessages;
  }

  /** Whether all that was opened has been closed. */
  get isBalanced(): boolean {
    return this.#open.length === 0 && this.#skippedDepth === 0 && !this.#isInString;
  }

  write(piece: Buffer): void {
    for (let at = 0; at < piece.length; at++) {
      if (this.#isInString) at = this.#skipString(piece, at);
      else if (piece[at] === QUOTE) this.#isInString = true;
      else if (this.#skippedDepth > 0) at = this.#skipValue(piece, at);
      else this.#step(piece, at);
    }
    this.#offset += piece.length;
    if (this.#open.length === 0) return;
    this.#recent = Buffer.concat([this.#recent, piece.subarray(-LONGEST_VALUE)]).subarray(-LONGEST_VALUE);
  }

  /** Gives the place of the closing quote, or the end of the piece. */
  #skipString(piece: Buffer, from: number): number {
    let at = this.#isEscaped ? from + 1 : from;
    for (let leapAt = at + LONG_STRING; at < piece.length && piece[at] !== QUOTE;) {
      if (piece[at] === BACKSLASH) at += 2;
      else if (at < leapAt) at += 1;
      else leapAt = (at = nextQuoteOrItsEscapes(piece, at)) + LONG_STRING;
    }
    this.#isEscaped = at > piece.length;
    this.#isInString = at >= piece.length;
    return at;
  }

  /** Most of a large message passes here. Gives the place of the closing bracket, or the end of the piece. */
  #skipValue(piece: Buffer, from: number): number {
    let [at, depth] = [from, this.#skippedDepth];
    for (; at < piece.length; at++) {
      const byte = piece[at];
      if (byte === QUOTE) at = this.#skipString(piece, at + 1);
      else if (byte === OPEN_OBJECT || byte === OPEN_LIST) depth++;
      else if ((byte === CLOSE_OBJECT || byte === CLOSE_LIST) && --depth === 0) break;
    }
    this.#skippedDepth = depth;
    return at;
  }

  #step(piece: Buffer, at: number): void {
    const byte = piece[at];
    const opens = byte === OPEN_OBJECT || byte === OPEN_LIST;
    const object = this.#open.at(-1);
    if (byte === OPEN_OBJECT) this.#enter(object, this.#offset + at);
    else if (opens && (object || this.#isInBatch)) this.#skippedDepth = 1;
    else if (!object) this.#isInBatch ||= opens;
    else if (byte === COLON) this.#beginMember(object, piece, at);
    else if (byte === COMMA || byte === CLOSE_OBJECT) this.#endMember(object, piece, at);
    if (byte === CLOSE_OBJECT) this.#open.pop();
  }

  #enter(outer: OpenObject | undefined, position: number): void {
    const isNewMessage = !outer && this.messages.length < this.#mostMessages;
    const entered = isNewMessage ? { found: { start: position } as Found, wanted: this.#wanted } : outer?.member;
    if (!entered || Object.keys(entered.wanted).length === 0) {
      this.#skippedDepth = 1;
      return;
    }
    if (isNewMessage) this.messages.push(entered.found);
    entered.found.members = new Map();
    this.#open.push({ wanted: entered.wanted, members: entered.found.members, nameStart: position + 1 });
  }

  #beginMember(object: OpenObject, piece: Buffer, colon: number): void {
    const name = this.#valueFrom(object.nameStart, piece, colon);
    if (typeof name !== 'string' || !Object.hasOwn(object.wanted, name)) return;
    object.member = { found: { start: this.#offset + colon + 1 }, wanted: object.wanted[name]! };
    object.members.set(name, object.member.found);
  }

  #endMember(object: OpenObject, piece: Buffer, at: number): void {
    if (object.member) {
      const { found } = object.member;
      found.end = this.#offset + at;
      if (!found.members) found.value = this.#valueFrom(found.start, piece, at);
    }
    object.member = undefined;
    object.nameStart = this.#offset + at + 1;
  }

  /** `start` counts from the first byte of all, and `end` from that of this piece. */
  #valueFrom(start: number, piece: Buffer, end: number): unknown {
    const from = start - this.#offset;
    if (end - from > LONGEST_VALUE) return undefined;
    const short = from < 0 ? undefined : shortStringIn(piece, from, end);
    if (short !== undefined) return short;
    const text =
      from < 0
        ? Buffer.concat([this.#recent.subarray(from), piece.subarray(0, end)]).toString()
        : piece.toString('utf8', from, end);
    try {
      return JSON.parse(text);
    } catch {
      return undefined;
    }
  }
}
