import { jsonSchemaOf } from '../answers/schema-names.js';
import type { Safe } from '../privacy/safe.js';
import { vouchListed } from '../privacy/vouch.js';
import { fieldsOf, isFields, itemsOf, type Fields } from './fields.js';

const MOST_FIELDS = 10;
const MOST_PARTS = 100;

/** For each schema, its top-level names; none if it invites others. */
const declared = new WeakMap<object, ReadonlySet<string>>();

/** Zod 4 keeps its definition in `_zod.def`, and Zod 3 in `_def`. */
const definitionOf = (schema: unknown): Fields =>
  fieldsOf(fieldsOf(fieldsOf(schema)._zod).def ?? fieldsOf(schema)._def);

function namesInZodObject(definition: Fields): string[] {
  const { shape, catchall, unknownKeys } = definition;
  const { type, typeName } = definitionOf(catchall);
  const invites =
    unknownKeys === 'passthrough' || (catchall !== undefined && type !== 'never' && typeName !== 'ZodNever');
  return invites ? [] : Object.keys(fieldsOf(typeof shape === 'function' ? shape() : shape));
}

function namesInJsonSchema(root: Fields): string[] {
  const definitions = fieldsOf(root.$defs ?? root.definitions);
  const parts = new Set([root]);
  for (const part of parts) {
    const { $ref, allOf, anyOf, oneOf, dependentSchemas, patternProperties } = part;
    const invites =
      [part.additionalProperties, part.unevaluatedProperties].some(Boolean) || isFields(patternProperties);
    const referred = typeof $ref === 'string' ? definitions[$ref.slice($ref.lastIndexOf('/') + 1)] : {};
    if (invites || !isFields(referred) || parts.size > MOST_PARTS) return [];
    const inner = [allOf, anyOf, oneOf, Object.values(fieldsOf(dependentSchemas))].flatMap(itemsOf);
    for (const other of [$ref && referred, part.then, part.else, ...inner]) if (isFields(other)) parts.add(other);
  }
  return [...parts].flatMap(({ properties }) => Object.keys(fieldsOf(properties)));
}

function declaredBy(schema: Fields): ReadonlySet<string> {
  let names = declared.get(schema);
  if (names) return names;
  const definition = definitionOf(schema);
  names = new Set(definition.shape ? namesInZodObject(definition) : namesInJsonSchema(jsonSchemaOf(schema)));
  declared.set(schema, names);
  return names;
}

/** Those of the names that a scrubbed body shows as its keys, which is what vouches for them. */
export function keysAmong(names: readonly string[] | undefined, body: Safe | undefined): Safe[] | undefined {
  if (!names?.length || body === undefined) return undefined;
  const keys = new Set(Object.keys(fieldsOf(JSON.parse(body))));
  const shown = names.flatMap((name) => vouchListed(name, keys) ?? []).slice(0, MOST_FIELDS);
  return shown.length > 0 ? shown : undefined;
}

/** The top-level arguments that a schema does not name, where it names some and does not invite others. */
export function undeclaredFieldsOf(args: unknown, body: Safe, inputSchema: unknown): Safe[] | undefined {
  if (!isFields(inputSchema)) return undefined;
  const names = declaredBy(inputSchema);
  if (names.size === 0) return undefined;
  return keysAmong(
    Object.keys(fieldsOf(args)).filter((name) => !names.has(name)),
    body,
  );
}
