import { FILTERS } from '../../report/queries/filters.js';
import type { ToolName } from '../../report/store/table.js';
import { wordsIn } from '../../report/view/call-words.js';
import { Cell } from './cell.js';

export type View = '' | 'calls' | 'sessions' | 'session' | 'tools' | 'tool' | 'servers' | 'releases';

/** Null and undefined take a parameter away. */
export type Given = Readonly<Record<string, string | number | readonly string[] | null | undefined>>;

/** All that says what is on screen, as in `#/calls?tool=search&call=<span id>`. */
export interface Address {
  readonly view: string;
  readonly given: URLSearchParams;
}

export function addressInBar(): Address {
  const [, view = '', query] = /^#\/([^?]*)\??(.*)/s.exec(location.hash) ?? [];
  return { view, given: new URLSearchParams(query) };
}

export const address = new Cell(addressInBar());

export function queryOf(given: Given): URLSearchParams {
  const pairs = Object.entries(given).flatMap(([name, values]) =>
    [values ?? []].flat().map((value) => [name, String(value)]),
  );
  return new URLSearchParams(pairs);
}

export function parameter(name: string): string | undefined {
  return address.value.given.get(name) ?? undefined;
}

function parameters(names: Iterable<string>): Record<string, string[]> {
  const { given } = address.value;
  return Object.fromEntries([...names].filter((name) => given.has(name)).map((name) => [name, given.getAll(name)]));
}

export const filters = (): Record<string, string[]> => parameters(Object.keys(FILTERS));

export const searchWords = (): string[] => wordsIn(parameter('search') ?? '');

/** Another view, with the same filters. */
export function hrefTo(view: View, given: Given = {}): string {
  const query = String(queryOf({ ...filters(), ...given }));
  return `#/${view}${query && `?${query}`}`;
}

/** This view, changed. */
export function hrefWith(changes: Given): string {
  return hrefTo(address.value.view as View, { ...parameters(address.value.given.keys()), ...changes });
}

/** This view with other calls in it, and so from its first page. */
export const hrefNarrowed = (changes: Given): string => hrefWith({ ...changes, cursor: null });

export const hrefOfCall = (spanId: string): string => hrefWith({ call: spanId });

export const hrefOfTool = ({ tool, server }: ToolName): string => hrefTo('tool', { name: tool, on: server });

export function go(href: string, replaces = false): void {
  if (replaces) location.replace(href);
  else location.assign(href);
}
