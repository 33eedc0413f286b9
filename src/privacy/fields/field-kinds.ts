/** What a field's name says of its value. field-verdict.ts has what becomes of each. */
export type FieldKind =
  // The name decides.
  | 'secret'
  | 'personal'
  | 'confidential'
  | 'prose'
  // The value decides.
  | 'confidentialLabel'
  | 'withinProse'
  | 'tokens'
  | 'mostlySecret'
  | 'name'
  | 'person'
  | 'personId'
  | 'party'
  | 'key'
  | 'code'
  | 'error'
  | 'command'
  | 'filter'
  // The value stays, but for what the value rules find in it.
  | 'digest'
  | 'version'
  | 'id'
  | 'label'
  | 'descriptor'
  | 'neutral';

export type Classify = (name: string) => FieldKind;

/**
 * Where a term must stand among a name's words. `ending` and `inside` go by letters, for compounds and for scripts
 * without spaces.
 */
export type Place = 'whole' | 'start' | 'end' | 'anywhere' | 'ending' | 'inside';

/** A name is split into words in any case style, and a plural counts as its singular. Examples are in examples/. */
export interface FieldRule {
  readonly name: string;
  readonly kind: FieldKind;
  /** Lower case and separated by spaces, with `_` between the words of one term. */
  readonly terms: Readonly<Partial<Record<Place, string>>>;
  /** In a label written for people, the rule comes first, and its `end` terms count anywhere. */
  readonly decidesLabels?: true;
}

export function termsIn(list = ''): string[] {
  return list.match(/\S+/g) ?? [];
}

/** `each('first last', 'name')` is `first_name last_name`. */
export function each(qualifiers: string, head: string): string {
  return qualifiers.replace(/\S+/g, `$&_${head}`);
}
