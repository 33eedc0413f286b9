import { fieldsOf, isFields } from '../fields.js';

const DEEPEST_SCHEMA = 24;

/** Members of a JSON Schema, or of a Zod 3 or 4 definition, that lead to further schemas. */
const NESTING = `items prefixItems additionalProperties anyOf oneOf allOf then else _def _zod def
  innerType schema type element options left right in out valueType`.split(/\s+/);

/** Every property name in a JSON Schema or a Zod schema. */
export function propertyNamesOf(schema: unknown): ReadonlySet<string> {
  const names = new Set<string>();
  const seen = new Set<unknown>();
  const visit = (node: unknown, depth: number): void => {
    if (typeof node !== 'object' || node === null || depth > DEEPEST_SCHEMA || seen.has(node)) return;
    seen.add(node);
    if (!isFields(node)) return (node as unknown[]).forEach((item) => visit(item, depth + 1));
    const shape: unknown = typeof node.shape === 'function' ? node.shape() : node.shape;
    for (const [name, member] of Object.entries(fieldsOf(node.properties ?? shape))) {
      names.add(name);
      visit(member, depth + 1);
    }
    visit(Object.values(fieldsOf(node.$defs ?? node.definitions)), depth);
    if (typeof node.getter === 'function') visit(node.getter(), depth + 4);
    for (const key of NESTING) visit(node[key], depth + 1);
  };
  visit(schema, 0);
  return names;
}
