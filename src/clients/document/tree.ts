/** What JSON and TOML have in common, with each value's place in the text. */
export type Node = Table | List | Scalar;

export interface Range {
  readonly start: number;
  readonly end: number;
}

export interface Scalar extends Range {
  readonly kind: 'scalar';
  readonly value: unknown;
}

export interface List extends Range {
  readonly kind: 'list';
  readonly items: readonly Node[];
}

export interface Table {
  readonly kind: 'table';
  /** Of a key that stands twice in JSON, the last, which is the one that clients use. */
  readonly members: Map<string, Member>;
}

export interface Member {
  readonly value: Node;
  /** Absent for a TOML table that a header or a dotted key opens. */
  readonly written?: Written;
}

/** A key and its value, as they stand in the text. */
export interface Written extends Range {
  /** The start of a neighbour with the given key, up to its value. */
  readonly opening: (key: string) => string;
  /** Its neighbours between braces. Absent for a line of TOML, which needs no comma. */
  readonly between?: { readonly previousEnd: number | undefined; readonly nextStart: number | undefined };
}

/** Text that does not parse. The message quotes none of it. */
export class SyntaxFault extends Error {
  constructor(format: string, text: string, offset: number, cause: string) {
    const lines = text.slice(0, offset).split(/\r\n?|\n/);
    super(`it is not valid ${format}: line ${lines.length}, column ${lines.at(-1)!.length + 1} (${cause})`);
  }
}

export function childOf(node: Node | undefined, key: string): Node | undefined {
  return node?.kind === 'table' ? node.members.get(key)?.value : undefined;
}

export function childrenOf(node: Node | undefined): [string, Node][] {
  return node?.kind === 'table' ? [...node.members].map(([key, { value }]) => [key, value]) : [];
}

export function valueOf(node: Node | undefined): unknown {
  return node?.kind === 'scalar' ? node.value : undefined;
}

export function textOf(node: Node | undefined): string | undefined {
  const value = valueOf(node);
  return typeof value === 'string' ? value : undefined;
}
