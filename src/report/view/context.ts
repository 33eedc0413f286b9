import type { UnknownName } from '../analysis/known-names.js';
import type { StoreTally } from '../store/store.js';

export type GivenFilter = Readonly<Record<string, string | readonly string[] | true>>;

/** What every answer says of how it came about. What is empty is left out. */
export interface Context {
  /** As given. */
  readonly filter?: GivenFilter;
  /** The bounds that the door was opened with. */
  readonly fixed_filter?: GivenFilter;
  readonly unknown_names?: readonly UnknownName[];
  readonly input: StoreTally;
}

/** How the user writes a parameter's name: `trace_id` is `--trace-id` on the command line. */
export type Spelling = (name: string) => string;

/** So that no one takes a part for the whole. */
export function filterLines(
  { filter = {}, fixed_filter = {}, unknown_names = [] }: Context,
  spell: Spelling,
): string[] {
  const conditions = [fixed_filter, filter].flatMap((given) =>
    Object.entries(given).flatMap(([name, values]) =>
      values === true ? spell(name) : [values].flat().map((value) => `${spell(name)} ${value}`),
    ),
  );
  const unknown = unknown_names.map((own) => {
    const { filter: name, value, nearest } = own;
    const hint =
      nearest.length > 0 ? `The nearest: ${nearest.join(', ')}.` : `No span that was read names its ${name}.`;
    return `${spell(name)} "${value}" matches nothing. ${otherFilterHint(own, spell) ?? hint}`;
  });
  return conditions.length > 0 ? [`Filter: ${conditions.join(' ')}`, ...unknown] : [];
}

export function otherFilterHint({ value, other_filters: others }: UnknownName, spell: Spelling): string | undefined {
  return (
    others && `"${value}" is the name of the ${others.join(' and of the ')}: use ${others.map(spell).join(' or ')}.`
  );
}

export function isFiltered({ filter, fixed_filter }: Context): boolean {
  return Object.keys({ ...filter, ...fixed_filter }).length > 0;
}
