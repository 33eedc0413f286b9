import type { Range } from '../markers.js';

/** Issuer prefixes with their lengths. Timestamps (1…, 20…) fall outside, but for 15 digits, which none has. */
const ISSUED =
  /^(?:4\d{12}|[45]\d{15,18}|5[06-8]\d{12,13}|[36]\d{13,18}|2[2-7]\d{14,17}|(?:1\d{3}|2131)\d{11}|(?:8[126]|9[78])\d{14})$/;

export function passesLuhn(digits: string): boolean {
  let sum = 0;
  for (let fromRight = 0; fromRight < digits.length; fromRight++) {
    const digit = digits.charCodeAt(digits.length - 1 - fromRight) - 48;
    sum += fromRight % 2 === 0 ? digit : digit * 2 - (digit > 4 ? 9 : 0);
  }
  return sum % 10 === 0;
}

export function isCard(digits: string): boolean {
  return digits.length >= 13 && ISSUED.test(digits) && passesLuhn(digits);
}

export function isCardNumber(value: number): boolean {
  const size = Math.abs(value);
  if (size < 1e12 || !Number.isInteger(size)) return false;
  // Past 2^53 the last digits were rounded, so the checksum says nothing while the rest still gives the card away.
  return Number.isSafeInteger(size) ? isCard(String(size)) : ISSUED.test(String(size));
}

/** The cards in a run of digit groups, which may also hold a quantity before one or an expiry date after it. */
export function cardsIn(run: RegExpExecArray): Range[] {
  const groups = [...run[0].matchAll(/\d+/g)];
  const isDecimal = /^\d+\.\d+$/.test(run[0]) && groups[0]![0].length < 13;
  if (isDecimal) return [];

  const cards: Range[] = [];
  groups.forEach((first, position) => {
    if (first[0].length < 4) return;
    let digits = '';
    for (const group of groups.slice(position, position + 6)) {
      digits += group[0];
      if (isCard(digits)) cards.push([run.index + first.index, run.index + group.index + group[0].length]);
      if (group[0].length < 3 || digits.length >= 19) break;
    }
  });
  return cards;
}
