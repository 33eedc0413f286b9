import { compareText, groupBy } from '../statistics.js';
import type { ToolName } from '../store/table.js';

const MOST_NEAREST = 3;
/** Longer names are compared by their beginnings, as the cost is the product of two lengths. */
const LONGEST_COMPARED = 64;

/** Names a tool in a sentence: with its server only if another of `tools` has the same name. */
export function namer(tools: readonly ToolName[]): (name: ToolName) => string {
  const namesakes = groupBy(tools, ({ tool }) => tool);
  return ({ tool, server }) =>
    server !== null && namesakes.get(tool)?.some((other) => other.server !== server) ? `${tool} on ${server}` : tool;
}

export function byName(a: ToolName, b: ToolName): number {
  return compareText(a.tool, b.tool) || compareText(a.server, b.server);
}

/** The few that are most like `wanted`, the likest first. */
export function nearest(wanted: string, known: Iterable<string>): string[] {
  return [...known]
    .map((name) => ({ name, distance: distance(wanted, name) }))
    .sort((a, b) => a.distance - b.distance || compareText(a.name, b.name))
    .slice(0, MOST_NEAREST)
    .map(({ name }) => name);
}

/** From 0 to 1: the share of characters to edit. A name that holds the other is at most a third away. */
export function distance(one: string, other: string): number {
  const [a = '', b = ''] = [one, other].map((name) => name.slice(0, LONGEST_COMPARED).toLowerCase());
  let edits = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let row = 0; row < a.length; row++) {
    const next = [row + 1];
    for (let column = 0; column < b.length; column++) {
      const replaced = (edits[column] as number) + Number(a[row] !== b[column]);
      next.push(Math.min(replaced, (edits[column + 1] as number) + 1, (next[column] as number) + 1));
    }
    edits = next;
  }
  const share = (edits[b.length] as number) / Math.max(a.length, b.length, 1);
  return a.includes(b) || b.includes(a) ? share / 3 : share;
}
