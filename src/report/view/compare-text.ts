import type { Change, Comparison, SideSummary } from '../analysis/compare/compare.js';
import { MIN_CALLS_TO_COMPARE } from '../analysis/compare/measures.js';
import { namer } from '../analysis/naming.js';
import { count, counted, timestamp } from '../format.js';
import { filterLines, type Context, type Spelling } from './context.js';
import { section } from './layout.js';
import * as say from './sentences.js';

const MOST_TOO_FEW = 5;

export function comparisonText(comparison: Comparison & Context, spell: Spelling): string[] {
  const { changes, before, after, input } = comparison;
  return [
    `Before: ${sideInWords(before)}`,
    `After:  ${sideInWords(after)}`,
    ...filterLines(comparison, spell),
    ...(changes.length === 0 ? ['', noChanges(comparison)] : []),
    ...section('Worse', numbered(changes.filter(({ worse }) => worse))),
    ...section('Better', numbered(changes.filter((change) => !change.worse && !cameOrWent(change)))),
    ...section('Tools that came or went', numbered(changes.filter(cameOrWent))),
    ...section('Notes', [
      ...comparisonNotes(comparison),
      ...narrowingHint(comparison, spell),
      ...say.inputNotes(input),
    ]),
  ];
}

export function cameOrWent({ measure, worse }: Change): boolean {
  return measure === 'calls' && !worse;
}

export function noChanges({ compared_tools: tools }: Comparison): string {
  return tools > 0 ? `No change beyond chance in ${counted(tools, 'tool')}.` : 'Too few calls to say.';
}

export function comparisonNotes({ too_few_calls, redefined_tools }: Comparison): string[] {
  const nameOf = namer([...too_few_calls, ...redefined_tools]);
  const tooFew = too_few_calls
    .toSorted((a, b) => b.before + b.after - a.before - a.after)
    .map((tool) => `${nameOf(tool)} (${count(tool.before)} before, ${count(tool.after)} after)`);
  return [
    redefined_tools.length > 0 && `New definitions: ${say.listed(redefined_tools.map(nameOf))}.`,
    tooFew.length > 0 &&
      `Too few calls to compare (under ${MIN_CALLS_TO_COMPARE} a side): ${say.listed(tooFew, MOST_TOO_FEW)}.`,
  ].filter((note) => note !== false);
}

function narrowingHint({ compared_tools, too_few_calls, filter }: Comparison & Context, spell: Spelling): string[] {
  return compared_tools > 0 && compared_tools + too_few_calls.length > 1 && !filter?.tool
    ? [`${spell('tool')} narrows the comparison: among fewer tools, a change needs less evidence.`]
    : [];
}

export function changeInWords({ message, measure, definition_changed }: Change): string {
  return definition_changed && measure !== 'schema_bytes' ? `${message} It has a new definition.` : message;
}

function sideInWords({ release, calls, from, to }: SideSummary): string {
  const period = from && to && `${timestamp(from)} to ${timestamp(to)} UTC`;
  return [release && `release ${release}`, counted(calls, 'call'), period].filter(Boolean).join(', ');
}

function numbered(changes: readonly Change[]): string[] {
  return changes.map((change, index) => `${index + 1}. ${changeInWords(change)}`);
}
