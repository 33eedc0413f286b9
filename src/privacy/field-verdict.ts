import type { FieldKind } from './field-rules.js';
import { MARKER, type Marker } from './markers.js';
import { isWordLike } from './opaque.js';

/** A marker to replace the value; `keep` to spare it from the value rules too; or `inspect` to let them decide. */
export type Verdict = Marker | 'keep' | 'inspect';

const IDENTIFIER = /^(?:[a-z\d_$@./][\w$@./:+-]*|[\w-]*[\d_./][\w./-]*|)$/;
const NAME_OR_STREET =
  /\p{Lu}[\p{L}.'’-]*,? +\p{Lu}\p{Ll}|^\p{Lu}\p{Ll}+(?:[-'’]\p{L}+)?$|^\p{L}{2,},? \p{L}{2,}$|\d \p{L}{3}|\p{Lo}/u;
/** Ten digits starting with 1 are a Unix time. */
const BARE_PHONE = /^(?:[2-9]\d{9}|\d{11,12})$/;
const DEGREES = /^-?1?\d?\d\.\d{4,}$/;
const DIGEST = /^(?:sha\d+:)?(?=\d*[a-f])[\da-f]{7,64}$/i;
const VERSION = /^\d{1,4}(?:\.\d{1,5}){3}$/;
const FAILURE_WORD = /\b(?:not|no|invalid|error|failed|denied|expired|missing|unknown|limit(?:ed)?|bad|already)\b/;

function isMadeOfWords(text: string): boolean {
  // A lower-case pair joined by a dash is as likely a passphrase as a name.
  const maybePassphrase = /^[a-z\d]+(?:-[a-z\d]+)+$/.test(text) && !FAILURE_WORD.test(text);
  return text.length <= 256 && /^[\w./:+-]*$/.test(text) && !maybePassphrase && text.split(/[\W_]/).every(isWordLike);
}

/** What becomes of a string or number under a field of this kind. */
export function verdictOn(kind: FieldKind, value: string | number): Verdict {
  switch (kind) {
    case 'neutral':
    case 'descriptor':
      return 'inspect';
    case 'secret':
      return MARKER.secret;
    case 'personal':
      return MARKER.redacted;
    case 'prose':
      return typeof value === 'number' || value === '' ? 'inspect' : MARKER.redacted;
    case 'tokens':
      return typeof value === 'number' || /^\d{1,9}$/.test(value) ? 'inspect' : MARKER.secret;
    case 'name':
      return IDENTIFIER.test(String(value).slice(0, 256)) ? 'inspect' : MARKER.redacted;
    case 'party': {
      const text = String(value).slice(0, 256);
      return NAME_OR_STREET.test(text) || BARE_PHONE.test(text) || DEGREES.test(text) ? MARKER.redacted : 'inspect';
    }
    case 'key':
      return isMadeOfWords(String(value)) ? 'inspect' : MARKER.secret;
    case 'code':
      return isMadeOfWords(String(value)) && !/^(?:\d{4}|\d{6,})$/.test(String(value)) ? 'inspect' : MARKER.redacted;
    case 'digest':
      return DIGEST.test(String(value)) ? 'keep' : 'inspect';
    case 'version':
      return VERSION.test(String(value)) || DIGEST.test(String(value)) ? 'keep' : 'inspect';
  }
}

/** The kind of a member, given the kind of the object that holds it. */
export function kindWithin(container: FieldKind, member: FieldKind): FieldKind {
  if (container === 'party' || container === 'name') return member === 'name' ? 'personal' : member;
  if (container !== 'prose' && container !== 'tokens') return member;
  const speaksForItself = member === 'secret' || member === 'personal' || member === 'descriptor' || member === 'code';
  return speaksForItself ? member : container;
}

/** Whether a label of this kind says anything about the value beside or below it. */
export function hidesValue(kind: FieldKind): boolean {
  return isSensitive(kind) || kind === 'name' || kind === 'party';
}

export function isSensitive(kind: FieldKind): boolean {
  return kind === 'secret' || kind === 'personal' || kind === 'prose';
}
