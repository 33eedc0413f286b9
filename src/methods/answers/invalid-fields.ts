import { ownText, type Safe } from '../../privacy/safe.js';
import { fieldsOf, isFields } from '../fields.js';

const MOST_FIELDS = 20;
const DEEPEST_SCHEMA = 24;

/** Where validators name a failing path in their messages. */
const PATH_FORMS: readonly RegExp[] = [
  / at ([^\s,]+)$/gm, // SDK 1.x: "Required at items[0].sku"
  /(?<=^|[:,;] )([^\s:,]+):(?= )/gm, // SDK 2.x: "items.0.sku: Required"
  /"path": ?\[([^[\]]*)\]/g, // Zod's issues as JSON
  /\bdata((?:\/[^\s/]+)*(?: must have required property '[^']+')?)/g, // Ajv: "data/items/0 must ..."
];
const PATH_SEPARATOR = / must have required property |[\s"',./[\]]+/;

/**
 * The failing paths in a validation message. The text quotes the caller, so a path is kept only as far as each of its
 * steps is a name from the tool's own schema. List positions are left out, so that paths can be counted.
 */
export function invalidFieldsIn(message: string, schemaNames: ReadonlySet<string>): Safe[] {
  const paths = new Set<Safe>();
  for (const form of PATH_FORMS) {
    for (const [, path = ''] of message.matchAll(form)) {
      const steps = path.split(PATH_SEPARATOR).filter((step) => !/^\d*$/.test(step));
      const firstForeign = steps.findIndex((step) => !schemaNames.has(step));
      const known = firstForeign < 0 ? steps : steps.slice(0, firstForeign);
      if (known.length > 0) paths.add(ownText(known.slice(0, 8).join('.')));
    }
    if (paths.size > 0) break;
  }
  return [...paths].slice(0, MOST_FIELDS);
}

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
