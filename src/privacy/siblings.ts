import type { Classify, FieldKind } from './field-rules.js';
import { hidesValue, isSensitive } from './field-verdict.js';
import { MARKER } from './markers.js';

export type Fields = Readonly<Record<string, unknown>>;

const VALUE_KEY = /values?$|^val$/i;
/** The member that says what a value is: `name`, `ParameterKey`, `propertyName`, or a JSON Patch's `path`. */
const LABEL_KEY =
  /(?:name|key|field|header|label|column|property|attribute|variable|param(?:eter)?|setting|selector|element|type|path|system|id)$/i;
const COOKIE_KEYS = ['httpOnly', 'sameSite', 'secure', 'domain'];
const LONGEST_LABEL = 80;
const MOST_SIBLINGS = 200;

export function kindOfLabel(label: unknown, classify: Classify): FieldKind {
  return typeof label === 'string' && label.length <= LONGEST_LABEL ? classify(label) : 'neutral';
}

function kindLabelledBy(holder: Fields, key: string, classify: Classify): FieldKind {
  const found = LABEL_KEY.exec(key.slice(-LONGEST_LABEL));
  if (!found) return 'neutral';
  // Beside `secret_name`, the value is a secret whatever the name is.
  if (kindOfLabel(key.slice(0, -found[0].length), classify) === 'secret') return 'secret';
  const label = holder[key];
  // A random id would spell a sensitive word now and then.
  return /id/i.test(found[0]) && typeof label === 'string' && /\d/.test(label)
    ? 'neutral'
    : kindOfLabel(label, classify);
}

/** The kind that a member's siblings give it: the label of a `{name, value}` pair, a cookie, binary content. */
export function kindBySiblings(
  holder: Fields,
  keys: readonly string[],
  key: string,
  classify: Classify,
): FieldKind | undefined {
  if (key === 'data') return 'mimeType' in holder || 'media_type' in holder ? 'prose' : undefined;
  if (!VALUE_KEY.test(key)) return undefined;
  // An unfinished object may have lost the label that made its value secret.
  if (MARKER.cut in holder || ('name' in holder && COOKIE_KEYS.some((name) => name in holder))) return 'secret';
  const kinds = keys.slice(0, MOST_SIBLINGS).map((sibling) => kindLabelledBy(holder, sibling, classify));
  return kinds.find((kind) => kind === 'secret') ?? kinds.find(isSensitive) ?? kinds.find(hidesValue);
}

/** The kind that the item before gives a list item: `['--password', x]`, `['Cookie', x]`, `[['email', x]]`. */
export function kindByPrevious(list: readonly unknown[], index: number, classify: Classify): FieldKind | undefined {
  const previous = list[index - 1];
  if (typeof previous !== 'string' || !/^[\w-]+$/.test(previous.slice(0, LONGEST_LABEL))) return undefined;
  const kind = kindOfLabel(previous, classify);
  if (previous.startsWith('-') || list.length === 2) return isSensitive(kind) ? kind : undefined;
  return kind === 'secret' && index % 2 === 1 ? kind : undefined;
}

/** The text of an MCP text block or text resource, which often holds JSON. */
export function isTextBlock(holder: Fields, key: string): boolean {
  return key === 'text' && (holder.type === 'text' || typeof holder.uri === 'string');
}
