import { mayBeJson } from '../embedded-json.js';
import { MARKER } from '../markers.js';
import { hasOnlyCommonWords } from '../people/common-words.js';
import { PASSWORD_SETTING, takesPassword } from '../values/redis.js';
import { holdsPassword } from './argument-lists.js';
import type { Classify, FieldKind } from './field-kinds.js';
import { hidesValue, isSensitive } from './field-verdict.js';

export type Fields = Readonly<Record<string, unknown>>;

export interface SiblingContext {
  readonly keys: readonly string[];
  readonly classify: Classify;
  /** The kind of the object itself. */
  readonly container: FieldKind;
  /** The key that it stands under. */
  readonly parent: string;
  /** What its labels say, once that has been worked out. */
  labelled: FieldKind | undefined;
  isMarkedSecret: boolean | undefined;
}

/** The member that says what a value is: `name`, `ParameterKey`, `propertyName`, or a JSON Patch's `path`. */
const LABEL_KEY =
  /(?:name|key|field|header|column|property|attribute|variable|param(?:eter)?|setting|type|path|system|id|(?<forPeople>label|selector|locator|target|element|description|placeholder|question|title|prompt))$/i;
const FIELD_NAME = /^[a-z_]{2,40}$/;
const COOKIE_KEYS = ['httpOnly', 'sameSite', 'secure', 'domain'];
const OPERATOR = /^(?:[=!<>~?]{1,3}|=?(?:not )?(?:i?like|in)|eq|ne|contains)$/i;
const IS_PASSWORD_SETTING = new RegExp(`^${PASSWORD_SETTING}$`, 'i');
export const LONGEST_LABEL = 128;
/** No more of an object is written. */
export const MOST_SIBLINGS = 50;

export function kindOfLabel(label: unknown, classify: Classify): FieldKind {
  return typeof label === 'string' && label.length <= LONGEST_LABEL ? classify(label) : 'neutral';
}

function kindLabelledBy(holder: Fields, key: string, classify: Classify): FieldKind {
  const found = LABEL_KEY.exec(key.slice(-LONGEST_LABEL));
  if (!found) return 'neutral';
  // Beside `secret_name`, the value is a secret whatever the name is.
  if (kindOfLabel(key.slice(0, -found[0].length), classify) === 'secret') return 'secret';
  const label = holder[key];
  if (typeof label !== 'string' || mayBeJson(label)) return 'neutral';
  // A random id would spell a sensitive word now and then.
  if (/id/i.test(found[0]) && /\d/.test(label)) return 'neutral';
  const words = found.groups!.forPeople ? label.slice(-LONGEST_LABEL).replace(/[_#.("-]/g, ' ') : label;
  const kind = kindOfLabel(words, classify);
  return (kind === 'neutral' || kind === 'descriptor') && /\sname\s/i.test(words.slice(0, LONGEST_LABEL))
    ? 'person'
    : kind;
}

/** What the labels in an object say of its value, as in a `{name, value}` pair or a cookie. */
export function kindByLabels(holder: Fields, { keys, classify }: SiblingContext): FieldKind {
  // An object that was cut, or will be, may have lost the label that made its value secret.
  if (MARKER.cut in holder || keys.length > MOST_SIBLINGS) return 'secret';
  if ('name' in holder && COOKIE_KEYS.some((name) => name in holder)) return 'secret';
  // FHIR's identifiers and contact points.
  if (typeof holder.system === 'string' && !('unit' in holder)) return 'personal';
  const kinds = keys.map((sibling) => kindLabelledBy(holder, sibling, classify));
  return kinds.find((kind) => kind === 'secret') ?? kinds.find(isSensitive) ?? kinds.find(hidesValue) ?? 'neutral';
}

/** The kind that the items before give a list item: `['--password', x]`, `['Cookie', x]`, `['AUTH', user, x]`. */
export function kindByPrevious(
  list: readonly unknown[],
  index: number,
  classify: Classify,
  program?: string,
): FieldKind | undefined {
  if (holdsPassword(list, index, program)) return 'secret';
  if (index > 0 && list.length <= 8 && takesPassword(list[0], list[1])) return 'secret';
  const previous = list[index - 1];
  if (typeof previous !== 'string' || previous.length > LONGEST_LABEL) return undefined;
  // A condition as Odoo, Firestore and others write it: `['phone', '=', …]`.
  if (index === 2 && list.length === 3 && OPERATOR.test(previous) && typeof list[0] === 'string') {
    const kind = classify(list[0].slice(-LONGEST_LABEL));
    return hidesValue(kind) ? kind : undefined;
  }
  const isFlag = /^-[\w-]+$/.test(previous);
  const isPair = list.length === 2 && /^[\p{L}\p{N}_ -]+:?$/u.test(previous);
  if (!isFlag && !isPair && !(index % 2 === 1 && /^[\w-]+$/.test(previous))) {
    return IS_PASSWORD_SETTING.test(previous) ? 'secret' : undefined;
  }
  const kind = classify(previous);
  if (kind === 'secret' || kind === 'mostlySecret') return kind;
  // Two names of fields, as in `['email', 'tax_id']`, are a list and not a pair.
  const item = list[index];
  if (
    kind === 'personal' &&
    typeof item === 'string' &&
    FIELD_NAME.test(item) &&
    hasOnlyCommonWords(item) &&
    classify(item) === kind
  )
    return undefined;
  return (isFlag || isPair) && (isSensitive(kind) || (isFlag && kind === 'person')) ? kind : undefined;
}

/** The text of an MCP text block or text resource, which often holds JSON. Strict mode has masked the block's type. */
export function isTextBlock(holder: Fields): boolean {
  return holder.type === 'text' || holder.type === MARKER.redacted || typeof holder.uri === 'string';
}
