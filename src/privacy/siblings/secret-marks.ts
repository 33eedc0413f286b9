import { LONGEST_LABEL, MOST_SIBLINGS, type Fields, type SiblingContext } from '../fields/siblings.js';
import { MARKER } from '../markers.js';
import { fits } from './rule.js';

/** The members that hold what a record is about, rather than describe it. */
export const MARKED_MEMBER: RegExp =
  /(?:values?|(?<!meta_?)data|^(?:val|default|raw|computed|current|previous|old|new|before|after|input|payload))$/i;

const SECRET = 'secret|sensitive|encrypted|secured?|masked|concealed|confidential|password';
/** `sensitive: true`, `isSecret`, `NoEcho`. A `hidden` or `protected` value is mostly one that is not to be shown. */
const FLAG = new RegExp(`^(?:is_?|x-)?(?:${SECRET}|hidden|protected|no_?echo|write_?only)(?:_?value)?$`, 'i');
const SORT_KEY = /(?:type|kind|visibility|format|purpose|classification|sensitivity|^resources?)$/i;
/** `Secret`, `SecureString`, `secret_text`; and the types of a Kubernetes Secret, which has no `kind` in a list. */
const SORT = new RegExp(
  `^(?:(?:${SECRET}|credential)s?(?:[ _-]?(?:text|string|object|value))?|Opaque|(?:[\\w.]*kubernetes\\.io|helm\\.sh)/[\\w.-]+)$`,
  'i',
);

function marksSecret(key: string, value: unknown): boolean {
  if (key.length > LONGEST_LABEL) return false;
  if (value === true || value === 1 || fits(value, /^(?:true|yes)$/i)) return FLAG.test(key);
  return typeof value === 'string' && value.length <= LONGEST_LABEL && SORT.test(value) && SORT_KEY.test(key);
}

/** Whether a record says that its own value is secret. */
export function isMarkedSecret(holder: Fields, context: SiblingContext): boolean {
  // Vault gives each secret a lease. A manifest that was cut may have lost its `kind`, which comes after its data.
  if ('lease_duration' in holder || ('apiVersion' in holder && MARKER.cut in holder)) return true;
  return (context.isMarkedSecret ??= context.keys.slice(0, MOST_SIBLINGS).some((key) => marksSecret(key, holder[key])));
}
