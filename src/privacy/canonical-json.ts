interface OpenContainer {
  readonly source: Readonly<Record<string, unknown>>;
  /** Sorted; undefined for a list. */
  readonly keys: readonly string[] | undefined;
  readonly length: number;
  next: number;
  separator: string;
}

/** Cycles are looked for only past this depth, so that ordinary arguments pay nothing for it. */
const SUSPICIOUS_DEPTH = 32;

function asJsonValue(value: unknown): unknown {
  const toJSON = typeof value === 'object' ? (value as { toJSON?: unknown } | null)?.toJSON : undefined;
  return typeof toJSON === 'function' ? toJSON.call(value) : value;
}

function scalarJson(value: unknown): string | undefined {
  return typeof value === 'bigint' ? String(value) : JSON.stringify(value);
}

/**
 * RFC 8785 text, written without recursion so that any depth `JSON.parse` accepts works.
 * Of what an in-memory transport can add, a BigInt is its digits and a cycle throws.
 */
export function canonicalJson(root: unknown): string {
  const stack: OpenContainer[] = [];
  const deepAncestors = new Set<unknown>();

  const open = (raw: unknown): string | undefined => {
    const value = asJsonValue(raw);
    if (typeof value !== 'object' || value === null) return scalarJson(value);
    if (stack.length > SUSPICIOUS_DEPTH) {
      if (deepAncestors.has(value)) throw new TypeError('mcp-spans: the value holds a cycle, so it has no JSON');
      deepAncestors.add(value);
    }
    const keys = Array.isArray(value) ? undefined : Object.keys(value).sort();
    const { length } = keys ?? (value as unknown[]);
    stack.push({ source: value as Record<string, unknown>, keys, length, next: 0, separator: '' });
    return keys ? '{' : '[';
  };

  let text = open(root) ?? 'null';
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    if (top.next === top.length) {
      text += top.keys ? '}' : ']';
      deepAncestors.delete(stack.pop()!.source);
      continue;
    }
    const key = top.keys?.[top.next] ?? top.next;
    top.next += 1;
    const start = open(top.source[key]);
    if (top.keys && start === undefined) continue;
    text += top.keys ? `${top.separator}${JSON.stringify(key)}:${start}` : top.separator + (start ?? 'null');
    top.separator = ',';
  }
  return text;
}
