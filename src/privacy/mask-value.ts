import { isLikePassword } from './fields/argument-lists.js';
import type { FieldKind } from './fields/field-kinds.js';
import { verdictOn } from './fields/field-verdict.js';
import { isMarker, MARKER } from './markers.js';
import { hasOnlyCommonWords } from './people/common-words.js';
import { maskPeople } from './people/mask-people.js';
import type { Setting } from './people/names.js';
import type { Redaction } from './redaction.js';
import { readsAsSentence } from './sentence.js';
import { programOf, readFilter, summaryOfRedis } from './statements.js';
import { isCardNumber } from './values/cards.js';
import { isNearIban } from './values/ibans.js';
import { isPlainNationalId } from './values/national-ids.js';

/** With no name to go by, a day this long ago is most likely a birthday. */
const DATE_OF_BIRTH = /^(?:(?:19\d\d|200\d)([-/.])[01]?\d\1[0-3]?\d|[0-3]?\d([-/.])[0-3]?\d\2(?:19\d\d|200\d))$/;
const CHINESE_MOBILE = /^1[3-9]\d{9}$/;
/** As people make them up: both cases, a digit and a sign; or two words, one with a capital, and a number. */
const PASSWORD_WITH_SIGN = /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*[!$%^&*?])(?!.*%[\dA-F]{2})[\w!@#$%^&*?-]{8,40}$/;
const PASSWORD_OF_WORDS = /^[a-z]{3,20}[-_.]?[A-Z][a-z]{3,20}\d{2,4}$/;
/** `Waiting for customer reply` is a state, though it reads as a sentence. One that speaks of someone is not. */
const LONG_LABEL =
  /^(?!.*\b(?:I|my|me|we|our|you|your|s?he|his|her|him|they|is|was|has)\b)\w{1,20}(?: [\w&/-]{1,20}){2,5}$/i;

const PIPED_PASSWORD = /(?<=\becho )[^|[\n]{1,128}(?= \| ?(?:sudo -S|chpasswd|[^|\n]{0,80}--password-stdin))/g;

export function settingOf(kind: FieldKind): Setting {
  switch (kind) {
    case 'neutral':
    case 'name':
    case 'person':
    case 'party':
    case 'error':
    case 'filter':
      return 'unknown';
    case 'label':
    case 'code':
      return 'label';
    default:
      return 'pointer';
  }
}

/** Shapes that tell only when they are all of a value and nothing else explains it. */
function markerForWhole(text: string): string | undefined {
  if (text.length > 40) return undefined;
  if (DATE_OF_BIRTH.test(text) || isPlainNationalId(text)) return MARKER.redacted;
  if (isNearIban(text)) return MARKER.iban;
  if (CHINESE_MOBILE.test(text)) return MARKER.phone;
  return PASSWORD_WITH_SIGN.test(text) || PASSWORD_OF_WORDS.test(text) ? MARKER.secret : undefined;
}

/** As in `config set api_key …`. */
function withoutSecretArguments(command: string, { classify }: Redaction): string {
  return command
    .replace(PIPED_PASSWORD, MARKER.secret)
    .replace(/(?<=(?:^| )([\w.:/-]{2,64}) )[^\s[-]\S*/g, (argument, before: string) =>
      (before === '-p' ? isLikePassword(argument) : classify(before) === 'secret' && !/^[a-z-]+$/.test(argument))
        ? MARKER.secret
        : argument,
    );
}

function maskByKind(rules: Redaction, text: string, kind: FieldKind, keepUpTo: number | undefined): string {
  if (kind === 'command') {
    const masked = summaryOfRedis(text) ?? withoutSecretArguments(rules.maskUnlessProse(text, keepUpTo), rules);
    return masked === MARKER.redacted ? rules.mask(programOf(text)) : masked;
  }
  if (kind === 'label' && LONG_LABEL.test(text) && hasOnlyCommonWords(text)) return rules.mask(text);
  const filter = kind === 'filter' && keepUpTo === undefined ? readFilter(text) : undefined;
  if (filter) return readsAsSentence(filter.operands) ? MARKER.redacted : rules.mask(filter.masked);
  return (kind === 'neutral' ? markerForWhole(text) : undefined) ?? rules.maskUnlessProse(text, keepUpTo);
}

/** All that is done to a piece of data that its field's name alone does not condemn. */
export function maskValue(rules: Redaction, text: string, kind: FieldKind, keepUpTo?: number): string {
  const masked = maskByKind(rules, text, kind, keepUpTo);
  return isMarker(masked) ? masked : maskPeople(masked, settingOf(kind));
}

/** The marker that takes a number's place, if one does. */
export function markerForNumber(rules: Redaction, value: number, kind: FieldKind): string | undefined {
  const verdict = verdictOn(kind, value);
  if (verdict !== 'keep' && verdict !== 'inspect') return verdict;
  // Shorter checksums would take one ordinary number in five.
  if (kind === 'neutral' && value >= 1e10 && value < 1e11 && isPlainNationalId(String(value))) return MARKER.redacted;
  if (verdict === 'inspect' && isCardNumber(value)) return MARKER.card;
  return rules.extraPatterns.length > 0 && rules.matchesExtraPattern(String(value)) ? MARKER.redacted : undefined;
}
