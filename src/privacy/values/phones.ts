import { anyOf } from './rule-types.js';

const INTERNATIONAL = /(?<!\d)\(?\+ ?\(?[1-9](?:[\s()./-]{0,3}\d){6,18}/;
const AREA_IN_BRACKETS = /(?<!\d)(?:\d{1,3}[ -]?)?\(\d{2,5}\)(?:[\s.-]{0,3}\d){6,10}(?!\d)/;
const NORTH_AMERICAN = /(?<!\d[.-]?)(?:\d{1,3}[ .-])?\d{3}(?:\s?[./-]\s?|\s)\d{3}(?:\s?[.-]\s?|\s)\d{4}(?![.-]?\d)/;
const TRUNK_OR_EXIT_CODE = /(?<![\dA-Z][.-]?)0(?:0 ?)?[1-9](?:(?:\s?[./-]\s?|\s| ?\(|\) ?)?\d){6,14}(?![\da-zA-Z])/;
const GROUPED = /(?<![\w$€£][.,-]?|\d )(?:[178][ -])?[1-9]\d{1,4}(?:[ -]\d{2,8}){1,4}(?![\w-]|[ .,:]\d)/;

export const PHONE = anyOf([INTERNATIONAL, AREA_IN_BRACKETS, NORTH_AMERICAN, TRUNK_OR_EXIT_CODE, GROUPED]);

const TWO_GROUP_SHAPES = /^(?:[2-9]\d{2}-\d{4}|\d{4}[ -]\d{4}|\d{5} \d{5}|\d{2,4} \d{6,8}|\d{3}-\d{7})$/;

function isListOfNumbers(groups: readonly string[]): boolean {
  const rises = groups.every(
    (group, at) => at === 0 || (group.length === groups[0]!.length && group > groups[at - 1]!),
  );
  return groups.every((group) => group.endsWith('0')) || (rises && groups.length > 2);
}

/** Whether a match of PHONE is one, rather than an amount, a range, a year or a list. */
export function isPhone(found: string): boolean {
  const groups = found.match(/\d+/g)!;
  const digits = groups.join('').length;
  const isAmount = /^\+?\d+\.\d{1,2}$|^0\d*\.\d+$/.test(found);
  if (isAmount) return false;
  if (found.includes('+')) return digits >= (groups.length > 1 ? 7 : 8);
  if (found.includes('(')) return true;
  if (found.startsWith('00')) return digits >= 10;
  if (found.startsWith('0')) return groups.length > 1 ? digits >= 8 : digits === 10 || digits === 11;
  if (/(?:^|\D)\d{3}\D+\d{3}\D+\d{4}$/.test(found)) return true;
  if (isListOfNumbers(groups) || /^(?:19|20)[0-39]\d\D/.test(found)) return false;
  return groups.length === 2 ? TWO_GROUP_SHAPES.test(found) : digits >= 8 && digits <= 12;
}
