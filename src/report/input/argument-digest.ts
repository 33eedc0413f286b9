import { itemsOf } from '../../methods/fields.js';
import { parseJson } from './json.js';
import { textsIn, type Span } from './span.js';

const MOST_FIELDS = 64;
const DIGITS = 3;
const MIXER = 0x85ebca6b;
/** As in `[redacted]` or `[email]`. */
const MARKER = /\[[a-z]+\]/;
/** Comes before the digest of a value that was masked, in whole or in part. */
const MASKED = '*';
const DIGEST = /\*?.{3}/g;
const [QUOTE, BACKSLASH, COLON, COMMA, OPENING_BRACE, CLOSING_BRACE, OPENING_BRACKET, CLOSING_BRACKET] =
  Buffer.from('"\\:,{}[]');
const UNKNOWN: ArgumentDigest = { names: undefined, digests: '' };

/** Enough of a call's arguments to tell which of them differ in another call. */
export interface ArgumentDigest {
  /** A list as JSON. Undefined if the span does not have all the arguments. */
  readonly names: string | undefined;
  readonly digests: string;
}

/** One pass over the text, as parsing every call's arguments would add a tenth to the time of reading. */
export function digestArguments({ arguments: json = '', argumentsTruncated }: Span): ArgumentDigest {
  if (argumentsTruncated || !json.startsWith('{')) return UNKNOWN;
  let [names, digests, depth, inString] = ['', '', 0, false];
  // Of the field that is being read.
  let [start, colon, hash, hasBracket] = [1, 0, 0, false];
  for (let at = 0; at < json.length && digests.length <= DIGITS * MOST_FIELDS; at++) {
    const unit = json.charCodeAt(at);
    if (inString) {
      if (unit === BACKSLASH) hash += json.charCodeAt(++at);
      else if (unit === QUOTE) inString = false;
      else if (unit === OPENING_BRACKET) hasBracket = true;
    } else if (unit === QUOTE) inString = true;
    else if (unit === OPENING_BRACE || unit === OPENING_BRACKET) depth += 1;
    else if (depth > 1) depth -= Number(unit === CLOSING_BRACE || unit === CLOSING_BRACKET);
    else if (unit === COLON) {
      colon = at;
      hash = 0;
    } else if (unit === COMMA || unit === CLOSING_BRACE) {
      if (colon > 0) {
        names += (names && ',') + json.slice(start, colon);
        if (hasBracket && MARKER.test(json.slice(colon, at))) digests += MASKED;
        digests += String.fromCharCode(letterOf(hash >>> 27), letterOf(hash >>> 22), letterOf(hash >>> 17));
      }
      if (unit === CLOSING_BRACE) return { names: `[${names}]`, digests };
      start = at + 1;
      hasBracket = false;
    }
    hash = Math.imul(hash ^ (hash >>> 15) ^ unit, MIXER);
  }
  return UNKNOWN;
}

/** One of the 32 characters from `0` on, none of which means anything else in a line of the store. */
function letterOf(bits: number): number {
  return 0x30 + (bits & 31);
}

export interface Difference {
  /** The arguments that are known to have been added, dropped or changed. */
  readonly fields: readonly string[];
  /** Whether others may have, unseen. */
  readonly mayBeMore: boolean;
}

export function differenceOf(before: ArgumentDigest, after: ArgumentDigest, mustDiffer: boolean): Difference {
  const [old, now] = [byName(before), byName(after)];
  if (!old || !now) return { fields: [], mayBeMore: true };
  const names = [...new Set([...old.keys(), ...now.keys()])].sort();
  const fields = names.filter((name) => old.get(name) !== now.get(name));
  const masked = names.filter((name) => !fields.includes(name) && now.get(name)?.startsWith(MASKED));
  // A change that is behind a mask can be placed only if there is one mask.
  const isPlaced = mustDiffer && fields.length === 0 && masked.length === 1;
  return isPlaced ? { fields: masked, mayBeMore: false } : { fields, mayBeMore: masked.length > 0 };
}

function byName({ names, digests }: ArgumentDigest): Map<string, string | undefined> | undefined {
  if (names === undefined) return undefined;
  const each = digests.match(DIGEST) ?? [];
  return new Map(textsIn(itemsOf(parseJson(names))).map((name, index) => [name, each[index]]));
}
