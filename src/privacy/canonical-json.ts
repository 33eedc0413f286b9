interface OpenContainer {
  readonly source: Readonly<Record<string, unknown>>;
  /** Sorted; undefined for a list. */
  readonly keys: readonly string[] | undefined;
  readonly length: number;
  readonly parent: OpenContainer | undefined;
  readonly depth: number;
  next: number;
  separator: string;
}

/** Cycles are looked for only past this depth, so that ordinary arguments pay nothing for it. */
const SUSPICIOUS_DEPTH = 32;
/** Up to here, sorting by hand is faster than calling `sort`. */
const FEW_KEYS = 12;
/** Text that needs no escapes, so that quotes around it are its JSON. */
const VERBATIM = /^[ !#-[\]-~]*$/;

function asJsonValue(value: unknown): unknown {
  const toJSON = typeof value === 'object' ? (value as { toJSON?: unknown } | null)?.toJSON : undefined;
  return typeof toJSON === 'function' ? toJSON.call(value) : value;
}

const quoted = (text: string): string => (VERBATIM.test(text) ? `"${text}"` : JSON.stringify(text));

function scalarJson(value: unknown): string | undefined {
  if (typeof value === 'string') return quoted(value);
  return typeof value === 'bigint' || Number.isFinite(value) ? String(value) : JSON.stringify(value);
}

function sortedKeys(object: object): string[] {
  const keys = Object.keys(object);
  if (keys.length > FEW_KEYS) return keys.sort();
  for (let sorted = 1; sorted < keys.length; sorted++) {
    const key = keys[sorted]!;
    let place = sorted;
    for (; place > 0 && keys[place - 1]! > key; place--) keys[place] = keys[place - 1]!;
    keys[place] = key;
  }
  return keys;
}

function opened(value: object, parent: OpenContainer | undefined): OpenContainer {
  const keys = Array.isArray(value) ? undefined : sortedKeys(value);
  const { length } = keys ?? (value as unknown[]);
  const source = value as Record<string, unknown>;
  return { source, keys, length, parent, depth: parent ? parent.depth + 1 : 0, next: 0, separator: '' };
}

/**
 * RFC 8785 text, written without recursion so that any depth `JSON.parse` accepts works.
 * Of what an in-memory transport can add, a BigInt is its digits and a cycle throws.
 */
export function canonicalJson(root: unknown): string {
  const rootValue = asJsonValue(root);
  if (typeof rootValue !== 'object' || rootValue === null) return scalarJson(rootValue) ?? 'null';
  let deepAncestors: Set<unknown> | undefined;
  let top: OpenContainer | undefined = opened(rootValue, undefined);
  let text = top.keys ? '{' : '[';
  while (top) {
    if (top.next === top.length) {
      text += top.keys ? '}' : ']';
      deepAncestors?.delete(top.source);
      top = top.parent;
      continue;
    }
    const key: string | undefined = top.keys?.[top.next];
    const value = asJsonValue(top.source[key ?? top.next]);
    top.next += 1;
    const inner: OpenContainer | undefined =
      typeof value === 'object' && value !== null ? opened(value, top) : undefined;
    const start = inner ? (inner.keys ? '{' : '[') : scalarJson(value);
    if (key !== undefined && start === undefined) continue;
    text += key === undefined ? top.separator + (start ?? 'null') : `${top.separator}${quoted(key)}:${start}`;
    top.separator = ',';
    if (inner && inner.depth > SUSPICIOUS_DEPTH) {
      if (deepAncestors?.has(value)) throw new TypeError('mcp-spans: the value holds a cycle, so it has no JSON');
      (deepAncestors ??= new Set()).add(value);
    }
    top = inner ?? top;
  }
  return text;
}
