import { parseEmbedded } from '../privacy/embedded-json.js';
import { MARKER } from '../privacy/markers.js';
import { isCommonWord } from '../privacy/people/common-words.js';
import { withoutValues } from '../privacy/removed-values.js';
import { isFields } from './fields.js';

/** Such a value stands in paths, keys and dates for reasons of its own, so only a whole value counts as its echo. */
const isCommonplace = (value: string): boolean =>
  /^\d{1,4}$/.test(value) || (/^[a-z]+$/.test(value) && isCommonWord(value));

/** A copy of a scrubbed body in which these values, given in lower case, are masked wherever they stand. */
export function withoutEchoesOf(values: readonly string[], body: unknown): unknown {
  const telling = values.filter((value) => !isCommonplace(value));
  const inText = (text: string): string =>
    withoutValues(
      text,
      telling.filter((value) => text.toLowerCase().includes(value)),
    );
  const masked = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(masked);
    if (isFields(value)) {
      return Object.fromEntries(Object.entries(value).map(([key, member]) => [inText(key), masked(member)]));
    }
    if (typeof value !== 'string' && typeof value !== 'number') return value;
    if (values.includes(String(value).toLowerCase())) return MARKER.redacted;
    if (typeof value === 'number') return value;
    const embedded = parseEmbedded(value);
    return embedded ? JSON.stringify(masked(embedded.value)) : inText(value);
  };
  return masked(body);
}
