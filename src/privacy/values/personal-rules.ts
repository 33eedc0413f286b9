import { cardsIn } from './cards.js';
import { ibanAt } from './ibans.js';
import { ipv6At, isPublicIpv4 } from './ip-addresses.js';
import { lazy } from '../lazy.js';
import { MARKER } from '../markers.js';
import { isNationalId, NATIONAL_ID_SHAPES } from './national-ids.js';
import { isPhone, PHONE } from './phones.js';
import { wholeMatchIf, type ValueRule } from './rule-types.js';
import { STREET, STREET_HINT } from './streets.js';

const LOCAL_PART = "[\\p{L}\\p{N}\\p{M}._%+'’!#$*^~-]";
const DOMAIN = '(?:[\\p{L}\\p{N}\\p{M}_-]{1,63}\\.){1,8}(?:xn--[a-z\\d-]+|\\p{L}[\\p{L}\\p{M}]+)|\\[[\\d.]{7,15}\\]';
const EMAIL = lazy(
  () => new RegExp(`(?:(?<!${LOCAL_PART})${LOCAL_PART}+|"[^"\\n]{1,64}")(?:@| ?[[(]at[\\])] ?)(?:${DOMAIN})`, 'gu'),
);
const ID_NAME = '\\b(?:cpf|bsn|pesel|sin|nhs|aadhaar|tfn|dni|cuil|cpr|tckn|nik|steuer-id)\\W{1,3}';
const COORDINATES = '-?[1-8]?\\d\\.\\d{4,20}, ?-?1?\\d?\\d\\.\\d{4,}';

/** A package version, a retina image, a git remote, or the host after a URL's credentials. */
function onlyLooksLikeEmail(found: string, { input, index }: RegExpExecArray): boolean {
  const followsScheme = /:\/\/(?:[^\s/?#"]*[:@])?$/.test(input.slice(Math.max(0, index - 128), index));
  return followsScheme || /^git@|@v?\d+\.\d+\.[\dx]|@\dx\.(?:png|jpe?g|webp|gif|svg)$/.test(found);
}

export const PERSONAL_RULES: readonly ValueRule[] = [
  {
    name: 'email',
    marker: MARKER.email,
    hint: /@|[[(]at[\])]/,
    get pattern(): RegExp {
      return EMAIL();
    },
    confirm: (match) => {
      if (onlyLooksLikeEmail(match[0], match)) return [];
      const openingQuote = /^['’]\w/.test(match[0]) ? 1 : 0;
      return [[match.index + openingQuote, match.index + match[0].length]];
    },
    portable: "[\\p{L}\\p{N}._%+'-]+(?:@|%40)(?:[\\p{L}\\p{N}-]+\\.)+\\p{L}{2,}",
  },
  {
    name: 'IBAN',
    marker: MARKER.iban,
    hint: /[a-z]{2}[ -]?\d\d[\w\s.-]{11}/i,
    pattern: /[a-z]{2}(?=[ -]?\d\d)/gi,
    confirm: ibanAt,
    portable: '\\b[A-Z]{2}\\d{2}(?:[ -]?[A-Z0-9]{4}){2,7}(?:[ -]?[A-Z0-9]{1,4})\\b|\\b[a-z]{2}\\d{18,30}\\b',
  },
  {
    name: 'card',
    marker: MARKER.card,
    hint: /\d(?:[\s._+/-]{0,3}\d){12}/,
    pattern: /(?<!\d)\d(?:[\s._+/-]{0,3}\d){12,}/g,
    confirm: cardsIn,
    sparesIds: true,
    portable:
      '\\b(?:[3-6]\\d{3}|2[2-7]\\d{2})' +
      '(?:(?:[\\pZ.-]\\d{4}){3}(?:[\\pZ.-]?\\d{3})?|[\\pZ.-]\\d{6}[\\pZ.-]\\d{4,5}|\\d{9,15})\\b',
  },
  {
    name: 'US SSN',
    marker: MARKER.ssn,
    hint: /\d{3}[\s.-]?\d\d[\s.-]?\d{4}/,
    pattern: /(?<!\d[.-]?)\d{3}[\s.-]\d{2}[\s.-]\d{4}(?![.-]?\d)|(?<=ssn\W{0,3})\d{9}(?!\d)/gi,
    sparesIds: true,
    portable: '\\b\\d{3}[ .-]\\d{2}[ .-]\\d{4}\\b',
  },
  {
    name: 'national id',
    marker: MARKER.redacted,
    hint: /\d\d[ .A-Z]?\d\d/,
    pattern: new RegExp(`(?<![A-Za-z\\d]|\\d[.-])(?:${NATIONAL_ID_SHAPES})(?![A-Za-z\\d]|[.-]\\d)`, 'g'),
    confirm: wholeMatchIf(isNationalId),
    portable: `\\b(?:${NATIONAL_ID_SHAPES})\\b`,
  },
  {
    name: 'named national id',
    marker: MARKER.redacted,
    hint: /[a-z]\W{1,3}\d{3}/i,
    pattern: new RegExp(`(?<=${ID_NAME})\\d[\\d .-]{6,16}\\d`, 'gi'),
    portable: `(?i)${ID_NAME}\\d[\\d .-]{6,16}\\d`,
  },
  {
    name: 'street address',
    marker: MARKER.redacted,
    hint: STREET_HINT,
    pattern: new RegExp(STREET, 'g'),
    portable: STREET,
  },
  {
    name: 'coordinates',
    marker: MARKER.redacted,
    hint: /\.\d{4}/,
    pattern: new RegExp(`(?<![\\d.])${COORDINATES}`, 'g'),
    portable: `\\b${COORDINATES}`,
  },
  {
    name: 'public IPv4 address',
    marker: MARKER.ip,
    hint: /\d\.\d+\.\d+\.\d/,
    pattern: /(?<!\d\.?|\bv)(?:\d{1,3}\.){3}\d{1,3}(?!\.?\d)/g,
    confirm: wholeMatchIf(isPublicIpv4),
    portable:
      '\\b(?:(?:[1-9]|1[1-9]|[2-9]\\d|1[013-68]\\d|12[0-689]|1[79][013-9]|2[01]\\d|22[0-3])\\.\\d{1,3}|' +
      '172\\.(?:\\d|1[0-5]|3[2-9]|[4-9]\\d|\\d{3})|192\\.(?:\\d\\d?|1[0-57-9]\\d|16[0-79]|2\\d\\d))(?:\\.\\d{1,3}){2}\\b',
  },
  {
    name: 'public IPv6 address',
    marker: MARKER.ip,
    hint: /[23][\da-f]{3}:[\da-f]*:/i,
    pattern: /(?<![\da-f])[23][\da-f]{3}:[\da-f:.]{2,40}/gi,
    confirm: ipv6At,
    portable: '(?i)\\b[23][0-9a-f]{3}:(?:(?:[0-9a-f]{1,4}:){6}[0-9a-f]{1,4}|(?:[0-9a-f]{1,4}:)*:[0-9a-f:]*)',
  },
  {
    name: 'phone',
    marker: MARKER.phone,
    hint: /\d(?:[\s()./-]{0,3}\d){6}/,
    pattern: PHONE,
    confirm: wholeMatchIf(isPhone),
    sparesIds: true,
    portable:
      '\\+[1-9](?:[\\pZ().-]{0,2}\\d){7,14}|\\b00[1-9]\\d{0,2}(?:\\pZ\\d{1,8}){2,5}\\b|' +
      '(?:\\(\\d{2,3}\\) ?\\d{3,5}|\\b\\d{3}[\\pZ.-]\\d{3})[\\pZ.-]\\d{4}\\b|' +
      '\\b0[1-9](?:\\d{0,3}(?: \\d{2,8}){2,4}|\\d{1,3} \\d{6,8}|\\d{8,9})\\b',
  },
];
