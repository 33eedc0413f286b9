import { Redaction } from '../privacy/redaction.js';
import type { Side } from '../answers/answer.js';
import type { MethodRow } from './row.js';
import { OTHER_METHOD, ROWS } from './table.js';
import { declaredName } from './tool-list.js';

const familyOf = (method: string): string => method.replace(/\/.*/s, '');
const REQUESTS = [...ROWS.keys()].filter((method) => familyOf(method) !== 'notifications');
const STANDARD_FAMILIES: ReadonlySet<string> = new Set(REQUESTS.map(familyOf));
const CUSTOM_METHOD = /^[\w.$-]+(?:\/[\w.-]+)+$/;

function rowToTrace(method: string, source: string): MethodRow {
  const family = familyOf(method);
  if (family === 'notifications') throw new TypeError(`mcp-spans: ${source} names a notification, which has no span`);
  const row = ROWS.get(method);
  if (row) return row;
  // A name of a server's own cannot be checked, but a near miss of a standard one is a slip.
  if (STANDARD_FAMILIES.has(family) || STANDARD_FAMILIES.has(`${family}s`) || !CUSTOM_METHOD.test(method)) {
    const known = REQUESTS.join(', ');
    throw new TypeError(
      `mcp-spans: ${source} names ${JSON.stringify(method)}, which is no MCP request; it takes "all", or any of ${known}, or your own such as acme/search`,
    );
  }
  return { ...OTHER_METHOD, method: declaredName(method, Redaction.standard) };
}

/** Which requests get a span: the `methods` option, beside those that always do. */
export class MethodSelection {
  readonly #isAll: boolean;
  readonly #chosen: ReadonlyMap<string, MethodRow>;

  /** The option goes before the variable's comma-separated text. Throws on a name that cannot be traced. */
  constructor(option?: 'all' | readonly string[], variable = '') {
    const names = [option ?? variable.split(',')].flat().flatMap((name) => name.trim() || []);
    const source = option ? 'methods' : 'MCP_SPANS_METHODS';
    this.#isAll = names.includes('all');
    this.#chosen = new Map(names.filter((name) => name !== 'all').map((name) => [name, rowToTrace(name, source)]));
  }

  rowOf(method: string): MethodRow {
    return ROWS.get(method) ?? this.#chosen.get(method) ?? OTHER_METHOD;
  }

  traces(method: unknown, side: Side): boolean {
    if (typeof method !== 'string') return false;
    if (ROWS.get(method)?.tracedBy?.includes(side) || this.#chosen.has(method)) return true;
    return this.#isAll && method !== 'ping' && !method.startsWith('notifications/');
  }
}
