import { passesLuhn } from './cards.js';

interface Scheme {
  /** No groups that capture, and nothing that RE2 lacks. */
  readonly shape: RegExp;
  /** Is given the number without its separators. Absent where the shape is sign enough. */
  readonly check?: (id: string) => boolean;
}

const digitAt = (id: string, at: number): number => Number(id.at(at));
const weigh = (id: string, weights: readonly number[]): number =>
  weights.reduce((sum, weight, at) => sum + weight * digitAt(id, at), 0);
const countDown = (from: number, to: number): number[] => Array.from({ length: from - to + 1 }, (_, at) => from - at);

const MONTH_DAY = '(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\\d|3[01])';
const DAY_MONTH = '(?:0[1-9]|[12]\\d|3[01])(?:0[1-9]|1[0-2])';

function isCpf(id: string): boolean {
  return [9, 10].every((at) => ((weigh(id, countDown(at + 1, 2)) * 10) % 11) % 10 === digitAt(id, at));
}

function isChineseId(id: string): boolean {
  const weights = countDown(17, 1).map((power) => 2 ** power % 11);
  return '10X98765432'[weigh(id, weights) % 11] === id[17]!.toUpperCase();
}

function isSpanishId(id: string): boolean {
  const number = id.slice(0, -1).replace(/^[XYZ]/, (letter) => String('XYZ'.indexOf(letter)));
  return 'TRWAGMYFPDXBNJZSQVHLCKE'[Number(number) % 23] === id.at(-1);
}

function isFrenchId(id: string): boolean {
  return 97 - (Number(id.slice(0, 13).replace('2A', '19').replace('2B', '18')) % 97) === Number(id.slice(13));
}

function isBelgianId(id: string): boolean {
  return ['', '2'].some((century) => 97 - (Number(century + id.slice(0, 9)) % 97) === Number(id.slice(9)));
}

function isChileanId(id: string): boolean {
  return '0K987654321'[weigh(id.padStart(9, '0'), [3, 2, 7, 6, 5, 4, 3, 2]) % 11] === id.at(-1)!.toUpperCase();
}

/** Verhoeff's check, which multiplies in the symmetries of a pentagon. */
function isAadhaar(id: string): boolean {
  let product = 0;
  for (let fromRight = 0; fromRight < id.length; fromRight++) {
    let digit = digitAt(id, -1 - fromRight);
    for (let turn = 0; turn < fromRight % 8; turn++) digit = digitAt('1576283094', digit);
    const rotation = (product + (product < 5 ? digit : 10 - digit)) % 5;
    product = product < 5 === digit < 5 ? rotation : rotation + 5;
  }
  return product === 0;
}

function isMyNumber(id: string): boolean {
  const remainder = weigh(id, [6, 5, 4, 3, 2, 7, 6, 5, 4, 3, 2]) % 11;
  return (remainder < 2 ? 0 : 11 - remainder) === digitAt(id, 11);
}

function isGermanTaxId(id: string): boolean {
  let product = 10;
  for (let at = 0; at < 10; at++) product = (2 * ((digitAt(id, at) + product) % 10 || 10)) % 11;
  return (11 - product) % 10 === digitAt(id, 10) && [8, 9].includes(new Set(id.slice(0, 10)).size);
}

function isTurkishId(id: string): boolean {
  const tenth = weigh(id, [7, 9, 7, 9, 7, 9, 7, 9, 7]) % 10;
  return tenth === digitAt(id, 9) && weigh(id, Array<number>(10).fill(1)) % 10 === digitAt(id, 10);
}

function isNorwegianId(id: string): boolean {
  return (
    weigh(id, [3, 7, 6, 1, 8, 9, 4, 5, 2, 1]) % 11 === 0 && weigh(id, [5, 4, 3, 2, 7, 6, 5, 4, 3, 2, 1]) % 11 === 0
  );
}

/** Numbers whose layout tells them from others, so that they can be looked for in any text. */
const DISTINCT: Readonly<Record<string, Scheme>> = {
  Belgium: { shape: /\d\d\.\d\d\.\d\d-\d{3}\.\d\d/, check: isBelgianId },
  Brazil: { shape: /\d{3}\.\d{3}\.\d{3}-\d\d/ },
  Chile: { shape: /\d{1,2}\.\d{3}\.\d{3}-[\dkK]/, check: isChileanId },
  China: { shape: new RegExp(`[1-8]\\d{5}(?:19|20)\\d\\d${MONTH_DAY}\\d{3}[\\dXx]`), check: isChineseId },
  Finland: {
    shape: new RegExp(`${DAY_MONTH}\\d\\d[A-]\\d{3}[\\dA-Y]`),
    check: (id) => '0123456789ABCDEFHJKLMNPRSTUVWXY'[Number(id.slice(0, 6) + id.slice(-4, -1)) % 31] === id.at(-1),
  },
  France: { shape: /[12] ?\d\d ?[01]\d ?(?:\d\d|2[AB]) ?\d{3} ?\d{3} ?\d\d/, check: isFrenchId },
  India: { shape: /[A-Z]{3}P[A-Z]\d{4}[A-Z]/ },
  Italy: { shape: /[A-Z]{6}\d\d[A-EHLMPRST]\d\d[A-Z]\d{3}[A-Z]/ },
  Mexico: { shape: new RegExp(`[A-Z][AEIOUX][A-Z]{2}\\d\\d${MONTH_DAY}(?:[HM][A-Z]{5}[A-Z\\d]\\d|[A-Z\\d]{3})`) },
  Singapore: { shape: /[STFG]\d{7}[A-Z]/ },
  'South Korea': { shape: new RegExp(`\\d\\d${MONTH_DAY}-[1-8]\\d{6}`) },
  Spain: { shape: /(?:\d{8}|[XYZ]-?\d{7})-?[A-Z]/, check: isSpanishId },
  Sweden: { shape: new RegExp(`(?:19|20)?\\d\\d${MONTH_DAY}[+-]\\d{4}`), check: (id) => passesLuhn(id.slice(-10)) },
  Switzerland: { shape: /756\.\d{4}\.\d{4}\.\d\d/ },
  'United Kingdom': { shape: /[A-CEGHJ-TW-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]/ },
};

/** Digits that any id may match by chance, so they count only as the whole value of a field that we do not know. */
const PLAIN: Readonly<Record<string, Scheme>> = {
  Brazil: { shape: /\d{11}/, check: isCpf },
  Canada: { shape: /[1-79]\d{8}/, check: passesLuhn },
  Germany: { shape: /[1-9]\d{10}/, check: isGermanTaxId },
  India: { shape: /[2-9]\d{11}/, check: isAadhaar },
  Japan: { shape: /\d{12}/, check: isMyNumber },
  Netherlands: { shape: /\d{9}/, check: (id) => weigh(id, [...countDown(9, 2), -1]) % 11 === 0 },
  Norway: { shape: /\d{11}/, check: isNorwegianId },
  Poland: { shape: /\d\d[0-3]\d[0-3]\d{6}/, check: (id) => weigh(id, [1, 3, 7, 9, 1, 3, 7, 9, 1, 3, 1]) % 10 === 0 },
  'South Africa': { shape: new RegExp(`\\d\\d${MONTH_DAY}\\d{4}[01][89]\\d`), check: passesLuhn },
  Türkiye: { shape: /[1-9]\d{10}/, check: isTurkishId },
  'United Kingdom': { shape: /[4-79]\d{9}/, check: (id) => weigh(id, countDown(10, 1)) % 11 === 0 },
};

export const countries = (): string[] => [...new Set([DISTINCT, PLAIN].flatMap(Object.keys))].toSorted();
export const NATIONAL_ID_SHAPES: string = Object.values(DISTINCT)
  .map(({ shape }) => shape.source)
  .join('|');
const WHOLE_ID = new RegExp(`^(?:${NATIONAL_ID_SHAPES})$`);

function fits(schemes: Readonly<Record<string, Scheme>>, text: string): boolean {
  const id = text.replace(/[ .+-]/g, '');
  return Object.values(schemes).some(({ shape, check }) => shape.exec(text)?.[0] === text && (check?.(id) ?? true));
}

export function isNationalId(text: string): boolean {
  return fits(DISTINCT, text);
}

/** Whatever its checksum. */
export function hasNationalIdLayout(text: string): boolean {
  return WHOLE_ID.test(text);
}

export function isPlainNationalId(text: string): boolean {
  return /^\d[\d -]{8,14}$/.test(text) && fits(PLAIN, text.replace(/[ -]/g, ''));
}
