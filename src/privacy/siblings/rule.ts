import type { FieldKind } from '../fields/field-kinds.js';
import { MOST_SIBLINGS, type Fields, type SiblingContext } from '../fields/siblings.js';

/** The kind that the rest of an object gives one member, which is of `ownKind` by its name. */
export type SiblingRule = (holder: Fields, ownKind: FieldKind, context: SiblingContext, value: unknown) => FieldKind;

export const hasKey = ({ keys }: Pick<SiblingContext, 'keys'>, pattern: RegExp): boolean =>
  keys.slice(0, MOST_SIBLINGS).some((key) => pattern.test(key));

export const fits = (value: unknown, pattern: RegExp): value is string =>
  typeof value === 'string' && pattern.test(value);
