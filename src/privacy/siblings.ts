import type { FieldKind } from './field-rules.js';
import { isSensitive } from './field-verdict.js';
import { MARKER } from './markers.js';

type Fields = Readonly<Record<string, unknown>>;
type Classify = (name: string) => FieldKind;

const VALUE_KEYS: ReadonlySet<string> = new Set(['value', 'Value', 'values', 'Values', 'val', 'defaultValue']);
const LABEL_KEYS = 'name Name key Key field header label column property variable param selector element type'.split(
  ' ',
);
const COOKIE_KEYS = ['httpOnly', 'sameSite', 'secure', 'domain'];
const LONGEST_LABEL = 80;

function kindOfLabel(label: unknown, classify: Classify): FieldKind {
  return typeof label === 'string' && label.length <= LONGEST_LABEL ? classify(label) : 'neutral';
}

const hidesValue = (kind: FieldKind): boolean => isSensitive(kind) || kind === 'name' || kind === 'party';

/** The kind that a member's siblings give it: the label of a `{name, value}` pair, a cookie, binary content. */
export function kindBySiblings(holder: Fields, key: string, classify: Classify): FieldKind | undefined {
  if (key === 'data') return 'mimeType' in holder || 'media_type' in holder ? 'prose' : undefined;
  if (key === 'structuredContent') return 'neutral';
  if (!VALUE_KEYS.has(key)) return undefined;
  // An unfinished object may have lost the label that made its value secret.
  if (MARKER.cut in holder || ('name' in holder && COOKIE_KEYS.some((name) => name in holder))) return 'secret';
  const kinds = LABEL_KEYS.map((label) => kindOfLabel(holder[label], classify));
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

/** The column names for a member that holds a table's rows as lists. */
export function columnsFor(holder: Fields, key: string): readonly unknown[] | undefined {
  if (key !== 'rows' && key !== 'data' && key !== 'values') return undefined;
  return [holder.columns, holder.fields, holder.headers].find(Array.isArray);
}

export function kindOfColumn(column: unknown, classify: Classify): FieldKind {
  return kindOfLabel(typeof column === 'object' ? (column as Fields | null)?.name : column, classify);
}

/** The text of an MCP text block or text resource, which often holds JSON. */
export function isTextBlock(holder: Fields, key: string): boolean {
  return key === 'text' && (holder.type === 'text' || typeof holder.uri === 'string');
}
