import { failureDetailsOf, failureInWords } from '../../failure-kind.js';
import { count, counted, named } from '../../format.js';
import { countOf } from '../../statistics.js';
import { LOST } from '../../store/marks.js';
import { last, type Rows } from '../../store/rows.js';
import type { Table } from '../../store/table.js';
import { rowsByKind } from '../failures.js';
import type { Repeats } from '../repeats.js';
import type { Tool } from '../tools.js';
import type { Traffic } from '../traffic.js';

/** One or two empty searches, cancellations, slow calls or bad arguments are part of any session. */
export const MIN_OCCURRENCES = 3;

/** What a check found. */
export interface Evidence {
  /** For a tool, the rest of a sentence that starts with its name. */
  readonly sentence: string;
  /** Empty where the evidence leads to none, which is better than filler. */
  readonly advice: string;
  /** The requests that it concerns. */
  readonly rows: Rows;
  /** A call that shows it. */
  readonly example?: number;
  /** Where each of `rows` is a whole session that was lost: the calls that those would have had. */
  readonly lostCalls?: number;
  /** What goes before and after the sentence, on how it stands in the newest release. */
  readonly preface?: string;
  readonly note?: string;
  /** The release from which it no longer holds. */
  readonly mendedIn?: string;
}

export interface Surroundings {
  readonly traffic: Traffic;
  readonly table: Table;
  readonly repeats: Repeats;
}

export type Check = (tool: Tool, surroundings: Surroundings) => Evidence | undefined;

/** Of calls of which some failed or timed out: those of the most frequent kind, and a sentence that names it. */
export function leadingFailure(table: Table, rows: Rows): { rows: Rows; example: number; sentence: string } {
  const kinds = [...rowsByKind(table, rows, LOST).values()];
  const [leading = rows] = kinds;
  const failure = failureDetailsOf(table.ending.at(last(leading)));
  const [words, calls] = [failureInWords(failure), counted(leading.length, 'call')];
  const tied = countOf(kinds, ({ length }) => length === leading.length);
  const sentence = (): string => {
    if (kinds.length === 0 || (failure.outline ?? failure.cause ?? failure.exit_code ?? failure.reason) === null)
      return '';
    if (tied > 1) return ` No failure leads: ${count(tied)} kinds have ${calls} each, such as ${words}.`;
    return kinds.length === 1 ? ` The failure is ${words}.` : ` Its most common failure, in ${calls}, is ${words}.`;
  };
  return { rows: leading, example: last(leading), sentence: sentence() };
}

export function share(part: number, whole: number): string {
  return `${count(part)} of ${counted(whole, 'call')}`;
}

/** The first few, as in "`a`, `b` and 3 more". */
export function inBackticks(names: readonly string[], most = 3): string {
  const shown = names.slice(0, most).map(named);
  const final = names.length > most ? `${count(names.length - most)} more` : shown.pop();
  return [shown.join(', '), final].filter(Boolean).join(' and ');
}
