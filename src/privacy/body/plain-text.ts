import type { FieldKind } from '../fields/field-kinds.js';
import { settingOf } from '../mask-value.js';
import { isGivenName } from '../people/file-names.js';
import { HEALTH_WORD } from '../people/health-words.js';

const RECENT_DATE = /20[1-9]\d-(?:0[1-9]|1[0-2])-[0-3]\d/;
const TIME = /T[0-2]\d:[0-5]\d:[0-5]\d(?:\.\d{1,6})?(?:Z|[+-][01]\d:[0-5]\d)?/;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/;
const DATE_OR_UUID = new RegExp(`^(?:${RECENT_DATE.source}(?:${TIME.source})?|${UUID.source})$`);
/** Too short for a key, with too few digits for a number of anyone's. */
const LONGEST_SHORT = 14;
const MOST_DIGITS = 6;
/** As in `cus_` and `ord_`. */
const LONGEST_ID_PREFIX = 3;

/** A quick test for text that `maskValue` would not change under the built-in rules, and that JSON need not escape. */
export function isPlain(text: string, kind: FieldKind): boolean {
  if (text.length > LONGEST_SHORT) return text.length <= 36 && DATE_OR_UUID.test(text);
  let digits = 0;
  let firstBreak = -1;
  for (let index = text.length - 1; index >= 0; index--) {
    const code = text.charCodeAt(index);
    if (code >= 48 && code <= 57) digits += 1;
    else if (code === 95) firstBreak = index;
    else if (code < 97 || code > 122) return text.length === 10 && DATE_OR_UUID.test(text);
  }
  if (digits > MOST_DIGITS) return false;
  const setting = settingOf(kind);
  if (firstBreak < 0 && (digits < 2 || text.length < 7)) {
    return !HEALTH_WORD.test(text) && !(setting === 'unknown' && isGivenName(text));
  }
  // What is left may be `ada_lovelace` or `lovelace85`, unless its field or an id's prefix says otherwise.
  if (firstBreak < 0) return setting !== 'unknown' && !HEALTH_WORD.test(text);
  return setting === 'label' || (setting === 'pointer' && firstBreak <= LONGEST_ID_PREFIX);
}
