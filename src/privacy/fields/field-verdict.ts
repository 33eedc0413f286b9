import { lazy } from '../lazy.js';
import { MARKER, type Marker } from '../markers.js';
import { hasOnlyCommonWords } from '../people/common-words.js';
import { readsAsHandle } from '../people/handles.js';
import { hasIbanLayout, isNearIban } from '../values/ibans.js';
import { isLongId } from '../values/long-ids.js';
import { hasNationalIdLayout } from '../values/national-ids.js';
import { isWordLike } from '../values/opaque.js';
import type { FieldKind } from './field-kinds.js';

/** A marker to replace the value; `keep` to spare it from the value rules too; or `inspect` to let them decide. */
export type Verdict = Marker | 'keep' | 'inspect';

const LONGEST_READ = 256;

const IDENTIFIER = /^(?:[a-z\d_$@./][\w$@./:+-]*|[\w-]*[\d_./][\w./-]*|)$/;
const FILE_NAME = /^[^\n/]+\.[a-z][a-z\d]{1,4}$/;
const NAME_OR_STREET = lazy(
  () => /\p{L}[.'’-]?,? +\p{Lu}\p{Ll}|^\p{Lu}\p{Ll}+(?:[-'’]\p{L}+)?$|^\p{L}{2,},? \p{L}{2,}$|\d \p{L}{3}|\p{Lo}/u,
);
/** Ten digits starting with 1 are a Unix time. */
const BARE_PHONE_OR_DEGREES = /^(?:[2-9]\d{9}|\d{11,12}|-?1?\d?\d\.\d{4,})$/;
/** A German or Belgian IBAN is hex too, so two letters and then digits are left to the value rules. */
const DIGEST = /^(?![a-f]{2}\d{14,}$)(?:sha\d+:)?(?=\d*[a-f])[\da-f]{7,64}$/i;
const VERSION = /^\d{1,4}(?:\.\d{1,5}){3}$/;
/** `SK` is the prefix of an API key. */
const TWILIO_SID = /^(?!SK)[A-Z]{2}[\da-f]{32}$/;
/** So plain that the rule for URL credentials is sure to find its password. */
const DATABASE_URL =
  /^(?!http)[a-z\d+]+:\/\/(?:[\w.-]*:[^\s@/?#"]+@|\[secret\]@)?[\w.,:-]+(?:\/[\w-]*)?(?:\?(?:\w+=\w{1,12}&?)+)?$/;
/** An earlier one may be a date of birth. */
const DATE = /^20[1-9]\d-\d\d-\d\d(?:[T ][\d:.+Z-]+)?$/;
/** A task's name may be a short sentence of common words. */
const PHRASE = /(?:^| )(?:the|an?|my|our|your|his|her|about|with) /i;
const WORDING = /[\s\u0080-\uffff]/;
const FAILURE_WORD = /\b(?:not|no|invalid|error|failed|denied|expired|missing|unknown|limit(?:ed)?|bad|already)\b/;

function isMadeOfWords(text: string): boolean {
  // A lower-case pair joined by a dash is as likely a passphrase as a name.
  const maybePassphrase = /^[a-z\d]+(?:-[a-z\d]+)+$/.test(text) && !FAILURE_WORD.test(text);
  return (
    text.length < LONGEST_READ && /^[\w./:+-]*$/.test(text) && !maybePassphrase && text.split(/[\W_]/).every(isWordLike)
  );
}

function isParty(text: string): boolean {
  if (BARE_PHONE_OR_DEGREES.test(text) || hasIbanLayout(text) || hasNationalIdLayout(text)) return true;
  return NAME_OR_STREET().test(text) && !hasOnlyCommonWords(text);
}

const goneIf = (isGone: boolean): Verdict => (isGone ? MARKER.redacted : 'inspect');

function verdictOnText(kind: FieldKind, text: string): Verdict {
  switch (kind) {
    case 'confidentialLabel':
      return goneIf(!DATE.test(text) && (/\d| .* /.test(text) || !hasOnlyCommonWords(text)));
    case 'withinProse':
      return goneIf(!DATE.test(text) && !(/^[A-Za-z_]*$/.test(text) && hasOnlyCommonWords(text)));
    case 'tokens':
      return /^\d{1,9}$/.test(text) ? 'inspect' : MARKER.secret;
    case 'mostlySecret':
      return TWILIO_SID.test(text) ? 'keep' : DATABASE_URL.test(text) ? 'inspect' : MARKER.secret;
    case 'name':
      return goneIf(
        !IDENTIFIER.test(text) && !FILE_NAME.test(text) && (PHRASE.test(text) || !hasOnlyCommonWords(text)),
      );
    case 'person':
      return goneIf(isParty(text) || readsAsHandle(text));
    case 'personId':
      return isLongId(text) ? 'keep' : goneIf((/[a-z]/.test(text) && readsAsHandle(text)) || isNearIban(text));
    case 'party':
      return goneIf(isParty(text));
    case 'key':
      return isMadeOfWords(text) || (/^[A-Z][a-z]+(?: [A-Za-z]+){1,2}$/.test(text) && hasOnlyCommonWords(text))
        ? 'inspect'
        : MARKER.secret;
    case 'code':
      return goneIf(!isMadeOfWords(text) || /^(?:\d{4}|\d{6,})$/.test(text));
    case 'error':
      return goneIf(WORDING.test(text));
    case 'digest':
      return DIGEST.test(text) ? 'keep' : 'inspect';
    case 'version':
      return VERSION.test(text) || DIGEST.test(text) ? 'keep' : 'inspect';
    case 'id':
      return isLongId(text) ? 'keep' : 'inspect';
    default:
      return 'inspect';
  }
}

/** What becomes of a string or number under a field of this kind. */
export function verdictOn(kind: FieldKind, value: string | number): Verdict {
  if (kind === 'neutral' || kind === 'descriptor' || kind === 'label') return 'inspect';
  if (kind === 'secret') return MARKER.secret;
  if (kind === 'personal' || kind === 'confidential') return MARKER.redacted;
  if (kind === 'prose') return goneIf(typeof value === 'string' && value !== '');
  if (typeof value === 'number')
    return kind === 'tokens' || kind === 'withinProse' ? 'inspect' : verdictOnText(kind, String(value));
  const verdict = verdictOnText(kind, value.slice(0, LONGEST_READ));
  return verdict === 'keep' && value.length > LONGEST_READ ? 'inspect' : verdict;
}

/** These say the same wherever they stand. */
const isPointer = (kind: FieldKind): boolean => kind === 'id' || kind === 'personId' || kind === 'mostlySecret';
const isDescriptive = (kind: FieldKind): boolean => kind === 'descriptor' || kind === 'label';
const speaksForItself = (kind: FieldKind): boolean =>
  isPointer(kind) || isDescriptive(kind) || kind === 'code' || kind === 'digest';

/** The kind of a member, given the kind of the object that holds it. */
export function kindWithin(container: FieldKind, member: FieldKind): FieldKind {
  if (container === 'neutral' || member === 'secret' || member === 'personal' || member === 'confidential')
    return member;
  switch (container) {
    case 'confidential':
    case 'confidentialLabel':
      return isPointer(member) ? member : isDescriptive(member) ? 'confidentialLabel' : 'confidential';
    case 'prose':
    case 'withinProse':
      if (member === 'neutral') return 'withinProse';
      return speaksForItself(member) ? member : 'prose';
    case 'tokens':
      return speaksForItself(member) ? member : container;
    case 'mostlySecret':
      return container;
    case 'person':
    case 'personId':
      if (member === 'id') return 'personId';
      return member === 'name' ? 'personal' : member === 'key' ? 'person' : member;
    case 'party':
    case 'name':
      return member === 'name' ? 'personal' : member;
    case 'label':
      return member === 'name' ? 'label' : member;
    case 'error':
      return member === 'neutral' ? 'error' : member;
    default:
      return member;
  }
}

/** Whether a label of this kind says anything about the value beside or below it. */
export function hidesValue(kind: FieldKind): boolean {
  return isSensitive(kind) || kind === 'name' || kind === 'person' || kind === 'party' || kind === 'mostlySecret';
}

/** Whether a random value of this kind is unexplained: ids and digests are random by design, and some kinds go anyway. */
export function mayHoldRandomValue(kind: FieldKind): boolean {
  return !isPointer(kind) && kind !== 'digest' && kind !== 'version' && !isSensitive(kind);
}

export function isSensitive(kind: FieldKind): boolean {
  return kind === 'secret' || kind === 'personal' || kind === 'confidential' || kind === 'prose';
}
