import type { Range } from '../markers.js';

const COUNTRIES_BY_LENGTH: Readonly<Record<number, string>> = {
  15: 'NO',
  16: 'BE',
  18: 'DK FI FK FO GL NL SD',
  19: 'MK SI',
  20: 'AT BA EE KZ LT LU MN XK',
  21: 'CH HR LI LV',
  22: 'BG BH CR DE GB GE IE ME RS VA',
  23: 'AE GI IL IQ OM SO TL',
  24: 'AD CZ ES MD PK RO SA SE SK TN VG',
  25: 'AO CV GW LY MZ PT ST',
  26: 'DZ IR IS TR',
  27: 'BI CF CG CM DJ FR GA GQ GR IT KM MC MG MR SM TD',
  28: 'AL AZ BF BJ BY CI CY DO GT HN HU LB MA ML NE NI PL SN SV TG',
  29: 'BR EG PS QA UA',
  30: 'JO KW MU YE',
  31: 'MT SC',
  32: 'LC',
  33: 'RU',
};

const LENGTH_BY_COUNTRY: ReadonlyMap<string, number> = new Map(
  Object.entries(COUNTRIES_BY_LENGTH).flatMap(([length, countries]) =>
    countries.split(' ').map((country) => [country, Number(length)] as const),
  ),
);

function passesMod97(iban: string): boolean {
  let remainder = 0;
  for (const character of iban.slice(4) + iban.slice(0, 4)) {
    const value = Number.parseInt(character, 36);
    remainder = (remainder * (value > 9 ? 100 : 10) + value) % 97;
  }
  return remainder === 1;
}

/** Whether all of a text is written as an IBAN is, whatever its country, length and checksum. */
export function hasIbanLayout(text: string): boolean {
  return /^[a-z]{2} ?\d\d(?: ?[a-z]){0,4}(?:[ -]?\d){7}(?:[ -]?[a-z\d]){4,23}$/i.test(text) && !/^[\da-f]+$/.test(text);
}

/** Whether all of a text is an IBAN but for its checksum. */
export function isNearIban(text: string): boolean {
  const length = LENGTH_BY_COUNTRY.get(text.slice(0, 2).toUpperCase());
  return length !== undefined && hasIbanLayout(text) && text.replace(/[ -]/g, '').length === length;
}

/** One UUID in a thousand holds a stretch that passes by chance. Inside a longer word, an IBAN must also look like one. */
function isStretchOfRandomId(iban: string, neighbours: string): boolean {
  // A bank's code may start with two letters, as Burkina Faso's do.
  const isMixedHex = /^[\da-f]{6}\d*[a-f][\da-f]*$/i.test(iban);
  return /[\w-]/.test(neighbours) && (isMixedHex || !/\d{5}/.test(iban));
}

/** The IBAN that starts at a match of a country code, if its length and checksum hold. */
export function ibanAt(country: RegExpExecArray): Range[] {
  const length = LENGTH_BY_COUNTRY.get(country[0].toUpperCase());
  if (length === undefined) return [];
  let iban = '';
  let end = country.index;
  for (let gap = 0; iban.length < length && gap <= 3 && end < country.input.length; end++) {
    const character = country.input[end]!;
    if (/[a-z\d]/i.test(character)) [iban, gap] = [iban + character, 0];
    else if (/[\s._-]/.test(character)) gap += 1;
    else break;
  }
  if (iban.length !== length || !passesMod97(iban)) return [];
  const neighbours = country.input.charAt(country.index - 1) + country.input.charAt(end);
  return isStretchOfRandomId(iban, neighbours) ? [] : [[country.index, end]];
}
