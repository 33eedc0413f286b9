import type { Change, Comparison, SideSummary } from '../compare/compare.js';
import { MIN_CALLS_TO_COMPARE } from '../compare/measures.js';
import { count, counted, timestamp } from '../format.js';
import type { Report } from '../report.js';
import { namer } from '../tool-rows.js';
import { aligned, section } from './layout.js';
import * as say from './sentences.js';
import * as tables from './tables.js';

export function reportText(report: Report): string[] {
  const hasCalls = report.totals.calls > 0;
  const findings = report.findings.length > 0 ? numbered(report.findings) : [say.noFindings(report)];
  return [
    say.headline(report),
    ...(hasCalls ? section('Findings', findings) : []),
    ...tableSection(tables.toolTable(report), say.TABLE_LEGEND),
    ...tableSection(tables.failureTable(report, 'text')),
    ...tableSection(tables.outcomeTable(report)),
    ...tableSection(tables.readTable('Resource', report.resources)),
    ...tableSection(tables.readTable('Prompt', report.prompts)),
    ...tableSection(tables.clientTable(report)),
    ...tableSection(tables.releaseTable(report)),
    ...tableSection(tables.transitionTable(report)),
    ...section('Tools never called', [say.deadToolsSentence(report)]),
    ...section('Notes', say.reportNotes(report)),
  ];
}

export function comparisonText({ changes, before, after, compared_tools, too_few_calls, input }: Comparison): string[] {
  const nameOf = namer(too_few_calls);
  const tooFew = too_few_calls.map(
    (tool) => `${nameOf(tool)} (${count(tool.before)} before, ${count(tool.after)} after)`,
  );
  const cameOrWent = ({ measure, worse }: Change): boolean => measure === 'calls' && !worse;
  const nothing =
    compared_tools > 0 ? `No change beyond chance in ${counted(compared_tools, 'tool')}.` : 'Too few calls to say.';
  return [
    `Before: ${sideInWords(before)}`,
    `After:  ${sideInWords(after)}`,
    ...(changes.length === 0 ? ['', nothing] : []),
    ...section('Worse', numbered(changes.filter(({ worse }) => worse))),
    ...section('Better', numbered(changes.filter((change) => !change.worse && !cameOrWent(change)))),
    ...section('Tools that came or went', numbered(changes.filter(cameOrWent))),
    ...section('Notes', [
      ...(tooFew.length > 0
        ? [`Too few calls to compare (under ${MIN_CALLS_TO_COMPARE} a side): ${say.listed(tooFew)}.`]
        : []),
      ...say.inputNotes(input),
    ]),
  ];
}

function sideInWords({ release, calls, from, to }: SideSummary): string {
  const period = from && to && `${timestamp(from)} to ${timestamp(to)} UTC`;
  return [release && `release ${release}`, counted(calls, 'call'), period].filter(Boolean).join(', ');
}

function numbered(items: readonly { readonly message: string }[]): string[] {
  return items.map(({ message }, index) => `${index + 1}. ${message}`);
}

function tableSection<Row>({ title, columns, rows, omitted }: tables.Table<Row>, ...footer: string[]): string[] {
  if (rows.length === 0) return [];
  return section(title, [...aligned(columns, rows), ...(omitted > 0 ? [say.omittedSentence(omitted)] : []), ...footer]);
}
