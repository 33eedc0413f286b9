import { isFields } from '../../methods/fields.js';
import { keyOf } from './fingerprint.js';
import { parseJson } from './json.js';
import type { Span } from './span.js';

const MOST_FIELDS = 64;
const DIGITS = 3;
/** As in `[redacted]` or `[email]`. */
const MARKER = /\[[a-z]+\]/;
/** Comes before the digest of a value that was masked, in whole or in part. */
const MASKED = '*';
const DIGEST = /\*?\w{3}/g;

/** Enough of a call's arguments to tell which of them differ in another call. */
export interface ArgumentDigest {
  /** A list as JSON. Undefined if the span does not have all the arguments. */
  readonly names: string | undefined;
  readonly digests: string;
}

export function digestArguments({ arguments: json, argumentsTruncated }: Span): ArgumentDigest {
  const args = json === undefined || argumentsTruncated ? undefined : parseJson(json);
  if (!isFields(args) || Object.keys(args).length > MOST_FIELDS) return { names: undefined, digests: '' };
  let digests = '';
  for (const value of Object.values(args)) {
    const text = JSON.stringify(value);
    if (MARKER.test(text)) digests += MASKED;
    digests += (keyOf(text) % 36 ** DIGITS).toString(36).padStart(DIGITS, '0');
  }
  return { names: JSON.stringify(Object.keys(args)), digests };
}

/** The arguments that were added, dropped or changed, as far as they are known. */
export function changedFields(before: ArgumentDigest, after: ArgumentDigest, mustDiffer: boolean): string[] {
  const [old, now] = [byName(before), byName(after)];
  if (!old || !now) return [];
  const names = [...new Set([...old.keys(), ...now.keys()])].sort();
  const changed = names.filter((name) => old.get(name) !== now.get(name));
  if (changed.length > 0 || !mustDiffer) return changed;
  // The change is behind a mask, and so can be placed only if there is one.
  const masked = names.filter((name) => now.get(name)?.startsWith(MASKED));
  return masked.length === 1 ? masked : [];
}

function byName({ names, digests }: ArgumentDigest): Map<string, string | undefined> | undefined {
  if (names === undefined) return undefined;
  const each = digests.match(DIGEST) ?? [];
  return new Map((JSON.parse(names) as string[]).map((name, index) => [name, each[index]]));
}
