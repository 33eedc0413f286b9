import { parseTree, printParseErrorCode, type Node as JsonNode, type ParseError } from 'jsonc-parser';
import { SyntaxFault, type Member, type Node } from './tree.js';

const endOf = ({ offset, length }: JsonNode): number => offset + length;
const opening = (key: string): string => `"${key}": `;

function nodeFrom(node: JsonNode): Node {
  const range = { start: node.offset, end: endOf(node) };
  const { type, children = [] } = node;
  if (type === 'array') return { kind: 'list', ...range, items: children.map(nodeFrom) };
  if (type !== 'object') return { kind: 'scalar', ...range, value: node.value };
  const members = children.map((property, at): [string, Member] => {
    const [key, value] = property.children as [JsonNode, JsonNode];
    const previous = children[at - 1];
    const between = { previousEnd: previous && endOf(previous), nextStart: children[at + 1]?.offset };
    const written = { start: property.offset, end: endOf(property), opening, between };
    return [key.value as string, { value: nodeFrom(value), written }];
  });
  return { kind: 'table', members: new Map(members) };
}

/** Takes comments and trailing commas. Gives nothing for a text with no value in it. */
export function parseJson(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (!first) return root && nodeFrom(root);
  const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&');
  throw new SyntaxFault('JSON', text, first.offset, cause.toLowerCase());
}
