import { fieldsOf, isFields, itemsOf, type Fields } from '../methods/fields.js';

const DEEPEST_SCHEMA = 24;
const MOST_VISITS = 500;

/** Members of a JSON Schema, or of a Zod 3 or 4 definition, that lead to further schemas. */
const NESTING = `items prefixItems additionalProperties anyOf oneOf allOf then else _def _zod def
  innerType schema type element options left right in out valueType`.split(/\s+/);

/** SDK 2.x takes any Standard Schema, and such a schema can give itself as JSON Schema. */
export function jsonSchemaOf(schema: Fields): Fields {
  const { input } = fieldsOf(fieldsOf(schema['~standard']).jsonSchema);
  try {
    return typeof input === 'function' ? fieldsOf(input({ target: 'draft-2020-12' })) : schema;
  } catch {
    // Some types have no JSON Schema.
    return {};
  }
}

/** Every property name in a JSON Schema, a Zod schema or another Standard Schema. */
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
  if (names.size === 0 && isFields(schema)) visit(jsonSchemaOf(schema), 0);
  return names;
}

/** The paths to the parts of a JSON Schema that pass a test. List positions and a map's keys are left out. */
function pathsWhere(fits: (node: Fields) => boolean, schema: unknown): string[][] {
  const root = fieldsOf(schema);
  const definitions = fieldsOf(root.$defs ?? root.definitions);
  const paths = new Map<string, string[]>();
  const places = [{ node: schema, path: [] as string[] }];
  // The list grows as it is read, and a schema that refers to itself has no end.
  for (const { node, path } of places) {
    if (places.length > MOST_VISITS) return [];
    const { $ref, items, prefixItems, additionalProperties, anyOf, oneOf, allOf, properties } = fieldsOf(node);
    if (fits(fieldsOf(node))) paths.set(path.join('.'), path);
    const referred = typeof $ref === 'string' ? definitions[$ref.slice($ref.lastIndexOf('/') + 1)] : undefined;
    const alike = [referred, items, prefixItems, additionalProperties, anyOf, oneOf, allOf].flat().filter(isFields);
    for (const inner of alike) places.push({ node: inner, path });
    for (const [step, inner] of Object.entries(fieldsOf(properties)))
      places.push({ node: inner, path: [...path, step] });
  }
  return [...paths.values()];
}

export function pathsRequiring(name: string, schema: unknown): string[][] {
  return pathsWhere(({ required }) => itemsOf(required).includes(name), schema).map((path) => [...path, name]);
}

export function pathsOfType(name: string, schema: unknown): string[][] {
  return pathsWhere(({ type }) => type === name || itemsOf(type).includes(name), schema);
}
