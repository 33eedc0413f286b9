import type { Row } from './phrasebook.js';

const LONGEST_NAME = 64;
const MOST_REMEMBERED = 500;

/** The names that may start with anything share one search for their ends. */
function sourceOf(names: string): string {
  const choices = names.split('|');
  const ends = choices.filter((name) => name[0] === '*').map((name) => name.slice(1));
  const merged = [...choices.filter((name) => name[0] !== '*'), ...(ends.length > 0 ? [`*(?:${ends.join('|')})`] : [])];
  return merged.join('|').replaceAll('-', '[-_ ]?').replaceAll('*', '[\\w .@-]{0,40}');
}

/**
 * Finds the first row that has a name, in any case. A row is names with `|` between them. In a name, `-` is any
 * separator or none, and `*` is any characters.
 */
export class NameTable<Role extends string> {
  readonly rows: readonly Row<Role>[];
  private readonly pattern: RegExp;
  /** A server's answers repeat the same few names. */
  private readonly found = new Map<string, Role | null>();

  constructor(rows: readonly Row<Role>[]) {
    this.rows = rows;
    this.pattern = new RegExp(`^_*(?:${rows.map(([, names]) => `(${sourceOf(names)})`).join('|')})$`, 'i');
  }

  find(name: string): Role | undefined {
    if (name.length > LONGEST_NAME) return undefined;
    let role = this.found.get(name);
    if (role === undefined) {
      const groups = this.pattern.exec(name);
      role = this.rows.find((_, index) => groups?.[index + 1] !== undefined)?.[0] ?? null;
      if (this.found.size === MOST_REMEMBERED) this.found.clear();
      this.found.set(name, role);
    }
    return role ?? undefined;
  }

  /** A pattern for the names that have these roles. */
  sourceFor(...roles: readonly Role[]): string {
    const rows = this.rows.filter(([role]) => roles.includes(role));
    return `(?:${sourceOf(rows.map(([, names]) => names).join('|'))})`;
  }
}
