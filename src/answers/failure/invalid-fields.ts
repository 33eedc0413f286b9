import { joinSafe, type Safe } from '../../privacy/safe.js';
import { vouchListed } from '../../privacy/vouch.js';
import { pathsOfType, pathsRequiring } from '../schema-names.js';
import { SDK_WORDING, sdksSaying } from '../wording/sdks.js';

export { propertyNamesOf } from '../schema-names.js';

const MOST_FIELDS = 20;
const DEEPEST_PATH = 8;
const PATH_SEPARATOR = /[\s"',./[\]]+/;
const LIST_POSITION = /^\d*$/;
const POINTER_PROPERTY = /\/properties\/([^/]+)/g;
/** A server that validates by itself most often uses pydantic, Zod or Ajv, as these do. */
const COMMON_FORMS = ['Python SDK', 'TypeScript SDK'].flatMap((sdk) => SDK_WORDING[sdk]?.fields ?? []);

function pathsIn({ groups = {} }: RegExpMatchArray, inputSchema: unknown): string[][] {
  const { path = '', pointer, names, leaf, type } = groups;
  if (type !== undefined) {
    const places = pathsOfType(type, inputSchema);
    return places.length === 1 ? places : [];
  }
  if (leaf !== undefined) {
    const places = pathsRequiring(leaf, inputSchema);
    return places.length === 1 ? places : [[leaf]];
  }
  const steps = pointer
    ? Array.from(pointer.matchAll(POINTER_PROPERTY), ([, name = '']) => name)
    : path.split(PATH_SEPARATOR).filter((step) => !LIST_POSITION.test(step));
  const missing = names?.split(PATH_SEPARATOR).filter(Boolean);
  return missing ? missing.map((name) => [...steps, name]) : [steps];
}

function declaredStepsOf(steps: readonly string[], schemaNames: ReadonlySet<string>): Safe[] {
  const vouched = steps.map((step) => vouchListed(step, schemaNames));
  const firstForeign = vouched.indexOf(undefined);
  return vouched.slice(0, firstForeign < 0 ? undefined : firstForeign).filter((step) => step !== undefined);
}

/**
 * The failing paths in a validation message. The text quotes the caller, so a path is kept only as far as each of its
 * steps is a name from the tool's own schema. List positions are left out, so that paths can be counted.
 */
export function invalidFieldsIn(message: string, schemaNames: ReadonlySet<string>, inputSchema?: unknown): Safe[] {
  const forms = sdksSaying('badArguments', message).flatMap(({ fields = [] }) => fields);
  const paths = new Set<Safe>();
  for (const form of forms.length > 0 ? forms : COMMON_FORMS) {
    for (const steps of [...message.matchAll(form)].flatMap((match) => pathsIn(match, inputSchema))) {
      const known = declaredStepsOf(steps.slice(0, DEEPEST_PATH), schemaNames);
      if (known.length > 0) paths.add(joinSafe(known, '.'));
    }
    if (paths.size > 0) break;
  }
  return [...paths].slice(0, MOST_FIELDS);
}
