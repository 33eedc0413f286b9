import type { Change, Comparison, SideSummary } from '../analysis/compare/compare.js';
import { MIN_CALLS_TO_COMPARE } from '../analysis/compare/measures.js';
import { namer } from '../analysis/naming.js';
import { count, counted, timestamp } from '../format.js';
import { filterLines, type Context, type Spelling } from './context.js';
import { section } from './layout.js';
import * as say from './sentences.js';

export function comparisonText(comparison: Comparison & Context, spell: Spelling): string[] {
  const { changes, before, after, compared_tools, too_few_calls, redefined_tools, input } = comparison;
  const nameOf = namer([...too_few_calls, ...redefined_tools]);
  const tooFew = too_few_calls.map(
    (tool) => `${nameOf(tool)} (${count(tool.before)} before, ${count(tool.after)} after)`,
  );
  const cameOrWent = ({ measure, worse }: Change): boolean => measure === 'calls' && !worse;
  const nothing =
    compared_tools > 0 ? `No change beyond chance in ${counted(compared_tools, 'tool')}.` : 'Too few calls to say.';
  const notes = [
    redefined_tools.length > 0 && `New definitions: ${say.listed(redefined_tools.map(nameOf))}.`,
    tooFew.length > 0 && `Too few calls to compare (under ${MIN_CALLS_TO_COMPARE} a side): ${say.listed(tooFew)}.`,
  ];
  return [
    `Before: ${sideInWords(before)}`,
    `After:  ${sideInWords(after)}`,
    ...filterLines(comparison, spell),
    ...(changes.length === 0 ? ['', nothing] : []),
    ...section('Worse', numbered(changes.filter(({ worse }) => worse))),
    ...section('Better', numbered(changes.filter((change) => !change.worse && !cameOrWent(change)))),
    ...section('Tools that came or went', numbered(changes.filter(cameOrWent))),
    ...section('Notes', [...notes.filter((note) => note !== false), ...say.inputNotes(input)]),
  ];
}

function sideInWords({ release, calls, from, to }: SideSummary): string {
  const period = from && to && `${timestamp(from)} to ${timestamp(to)} UTC`;
  return [release && `release ${release}`, counted(calls, 'call'), period].filter(Boolean).join(', ');
}

function numbered(changes: readonly Change[]): string[] {
  return changes.map(({ message, measure, definition_changed }, index) => {
    const cause = definition_changed && measure !== 'schema_bytes' ? ' It has a new definition.' : '';
    return `${index + 1}. ${message}${cause}`;
  });
}
