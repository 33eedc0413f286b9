import { isCard } from './cards.js';
import { hasKnownKeyShape } from './credential-rules.js';
import { isNationalId } from './national-ids.js';
import { isOpaque } from './opaque.js';

const SHORTEST = 13;
const COMMON_CARD = /^(?:[3-6]\d{14,15}|2[2-7]\d{14})$/;

/** Under a field named as an id: a long number or a run of key characters that is not plainly something else. */
export function isLongId(text: string): boolean {
  if (text.length < SHORTEST) return false;
  if (/^[1-9]\d{12,19}$/.test(text))
    return !(COMMON_CARD.test(text) && isCard(text)) && !(text.length === 18 && isNationalId(text));
  return /^[\w=-]{38,}$/.test(text) && isOpaque(text) && !hasKnownKeyShape(text);
}
