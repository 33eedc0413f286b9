import { ParseError, parseTOML, type AST } from 'toml-eslint-parser';
import { SyntaxFault, type Node, type Table, type Written } from './tree.js';

const newTable = (): Table => ({ kind: 'table', members: new Map() });

/** Makes the tables on the way. */
function tableAt(table: Table, keys: readonly (string | number)[]): Table {
  return keys.map(String).reduce((parent, key) => {
    if (!parent.members.has(key)) parent.members.set(key, { value: newTable() });
    return parent.members.get(key)!.value as Table;
  }, table);
}

function addPair(text: string, table: Table, pair: AST.TOMLKeyValue, between?: Written['between']): void {
  const [start, end] = pair.range;
  const keys = pair.key.keys.map((key) => (key.type === 'TOMLBare' ? key.name : key.value));
  // Beside `git.command` stands `git.args`.
  const opening = (key: string): string => `${text.slice(start, pair.key.keys.at(-1)!.range[0])}${key} = `;
  const member = { value: nodeFrom(text, pair.value), written: { start, end, opening, between } };
  tableAt(table, keys.slice(0, -1)).members.set(keys.at(-1)!, member);
}

function nodeFrom(text: string, node: AST.TOMLContentNode): Node {
  const [start, end] = node.range;
  if (node.type === 'TOMLValue') return { kind: 'scalar', start, end, value: node.value };
  if (node.type === 'TOMLArray') {
    return { kind: 'list', start, end, items: node.elements.map((item) => nodeFrom(text, item)) };
  }
  const table = newTable();
  node.body.forEach((pair, at, pairs) =>
    addPair(text, table, pair, { previousEnd: pairs[at - 1]?.range[1], nextStart: pairs[at + 1]?.range[0] }),
  );
  return table;
}

export function parseToml(text: string): Node {
  const root = newTable();
  try {
    for (const part of parseTOML(text, { tomlVersion: '1.1' }).body[0].body) {
      if (part.type === 'TOMLKeyValue') addPair(text, root, part);
      else for (const pair of part.body) addPair(text, tableAt(root, part.resolvedKey), pair);
    }
  } catch (error) {
    throw error instanceof ParseError ? new SyntaxFault('TOML', text, error.index, error.message.toLowerCase()) : error;
  }
  return root;
}
