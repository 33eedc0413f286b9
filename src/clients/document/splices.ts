// Edits that leave every other character alone. Each removal takes away just what its insertion put there, and keeps
// any comment that was written in between since.
import type { List, Range, Written } from './tree.js';

export interface Splice extends Range {
  readonly text: string;
}

/** For the text between values, where no string can be. */
const COMMENT = /(?:(?:\/\/|#)[^\r\n]*|\/\*.*?\*\/)\s*/gs;
const LINE_START = /(?:\r\n?|\n)[ \t]*$/;

const insertion = (at: number, text: string): Splice => ({ start: at, end: at, text });

/** The line break and indent before a place, if it is the first on its line. */
function lineStartBefore(text: string, at: number): string | undefined {
  let start = at;
  while (start > 0 && ' \t\r\n'.includes(text[start - 1]!)) start--;
  return LINE_START.exec(text.slice(start, at))?.[0];
}

/** The comments of a stretch that holds only the given values, commas and space. */
function commentsAround(text: string, { start, end }: Range, values: readonly Range[]): string {
  const starts = [start, ...values.map((value) => value.end)];
  const gaps = starts.map((from, at) => text.slice(from, values[at]?.start ?? end));
  return gaps.flatMap((gap) => gap.match(COMMENT) ?? []).join('');
}

/** Puts `literals` in the place of a list's first `count` items. */
export function replaceFirst(text: string, list: List, count: number, literals: readonly string[]): Splice {
  const items = list.items as readonly Range[];
  const inside = { start: list.start + 1, end: list.end - 1 };
  const [first, removed, next] = [items[0], items.slice(0, count), items[count]];
  if (!first) return insertion(inside.start, literals.join(', '));
  const separator = `,${lineStartBefore(text, first.start) ?? ' '}`;
  if (next) {
    const range = { start: first.start, end: next.start };
    return { ...range, text: literals.map((item) => item + separator).join('') + commentsAround(text, range, removed) };
  }
  // A list that was empty had its items put right after the bracket. In any other, nothing but comments need stay.
  const { end } = removed.at(-1)!;
  const hasLastComma = text.slice(end, inside.end).replace(COMMENT, '').includes(',');
  const range = first.start === inside.start && !hasLastComma ? { start: first.start, end } : inside;
  return { ...range, text: literals.join(separator) + commentsAround(text, range, removed) };
}

/** Adds a key and its value after the given one. */
export function addMember(text: string, after: Written, key: string, literal: string): Splice {
  const member = after.opening(key) + literal;
  const lineStart = lineStartBefore(text, after.start);
  if (after.between) return insertion(after.end, `,${lineStart ?? ' '}${member}`);
  const restOfLine = /^[^\r\n]*/.exec(text.slice(after.end))![0];
  return insertion(after.end + restOfLine.length, (lineStart ?? /\r?\n/.exec(text)?.[0] ?? '\n') + member);
}

/** Removes a key and its value, which have a neighbour. */
export function removeMember(text: string, member: Written): Splice {
  const { between, start, end } = member;
  if (!between) return { start: start - (lineStartBefore(text, start)?.length ?? 0), end, text: '' };
  const { previousEnd, nextStart } = between;
  const range = previousEnd === undefined ? { start, end: nextStart! } : { start: previousEnd, end };
  return { ...range, text: commentsAround(text, range, [member]) };
}

export function spliced(text: string, splices: readonly Splice[]): string {
  const sorted = splices.toSorted((a, b) => a.start - b.start);
  const parts = sorted.map((splice, at) => text.slice(sorted[at - 1]?.end ?? 0, splice.start) + splice.text);
  return parts.join('') + text.slice(sorted.at(-1)?.end ?? 0);
}
