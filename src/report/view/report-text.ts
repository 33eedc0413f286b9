import { isStandstill, type Finding, type FindingGroup } from '../analysis/findings/findings.js';
import type { Report } from '../analysis/report.js';
import { count } from '../format.js';
import { sumOf } from '../statistics.js';
import { filterLines, type Context, type Spelling } from './context.js';
import { aligned, section } from './layout.js';
import * as say from './sentences.js';
import * as tables from './tables.js';

/** Two screens of a wide terminal. */
const ROOM = { rows: 80, columns: 160, rowsForFindings: 45 };
export const MOST_GROUPS = 10;
const MOST_ROWS = { tools: 10, others: 5 };
const MOST_NAMES = 5;
const RARER_COLUMNS = ['p99', 'Schema'];

interface Part {
  readonly title: string;
  readonly lines: readonly string[];
  /** Where room is short, the parts with the highest are left out. 0 never is. */
  readonly rank: number;
}

export function reportText(report: Report & Context, spell: Spelling, all = false): string[] {
  const more = `${spell('all')} prints`;
  const table = <Row>(
    rank: number,
    { title, columns, rows }: tables.Table<Row>,
    most = MOST_ROWS.others,
    ...footer: string[]
  ): Part => {
    const shown = all ? rows : rows.slice(0, most);
    const rest = rows.length > shown.length ? [`And ${count(rows.length - shown.length)} more.`] : [];
    const fitting = columns.filter((column) => all || !RARER_COLUMNS.includes(column.title));
    return { title, rank, lines: rows.length > 0 ? [...aligned(fitting, shown), ...rest, ...footer] : [] };
  };
  const mostNames = all ? undefined : MOST_NAMES;
  const hasTools = report.tools.length > 0 || report.dead_tools.length > 0;
  const parts: Part[] = [
    { title: 'Findings', rank: 0, lines: findingLines(report, all) },
    table(0, tables.serverTable(report)),
    table(0, tables.toolTable(report), MOST_ROWS.tools, say.TABLE_LEGEND),
    table(4, tables.failureTable(report, 'text')),
    table(8, tables.outcomeTable(report), MOST_ROWS.tools),
    table(5, tables.readTable('Resource', report.resources)),
    table(5, tables.readTable('Prompt', report.prompts)),
    table(7, tables.clientTable(report)),
    table(6, tables.callerTable(report)),
    table(2, tables.releaseTable(report)),
    table(9, tables.transitionTable(report)),
    { title: 'Tools never called', rank: 3, lines: hasTools ? [say.deadToolsSentence(report, mostNames)] : [] },
    { title: 'Notes', rank: 0, lines: say.reportNotes(report, mostNames) },
  ].filter(({ lines }) => lines.length > 0);

  const head = [say.headline(report), ...filterLines(report, spell), ...say.basisOfFindings(report)];
  const linesOf = ({ title, lines }: Part): string[] => section(title, lines);
  if (all) return [...head, ...parts.flatMap(linesOf)];

  let room = ROOM.rows - rowsTakenBy(head) - 2;
  const leftOut = parts
    .toSorted((a, b) => a.rank - b.rank)
    .filter((part) => {
      const rows = rowsTakenBy(linesOf(part));
      if (part.rank > 0 && rows > room) return true;
      room -= rows;
      return false;
    });
  const omitted = leftOut.length > 0 ? `, with ${leftOut.map(({ title }) => title.toLowerCase()).join(', ')}` : '';
  return [
    ...head,
    ...parts.filter((part) => !leftOut.includes(part)).flatMap(linesOf),
    '',
    `${more} the whole report${omitted}.`,
  ];
}

function rowsTakenBy(lines: readonly string[]): number {
  return sumOf(lines, ({ length }) => Math.max(1, Math.ceil(length / ROOM.columns)));
}

/** A group gives as many of its findings in full as there is room for, and names the rest. */
function findingLines(report: Report, all: boolean): string[] {
  const { findings, finding_groups: groups } = report;
  if (findings.length === 0) return report.totals.calls > 0 ? [say.noFindings(report)] : [];
  const shown = all ? groups : groups.slice(0, MOST_GROUPS);
  const linesWith = (inFull: number): string[] =>
    shown.flatMap((group, index) => groupLines(findings, group, `${index + 1}. `, inFull));
  const [lines = linesWith(1)] = [Infinity, 3, 2]
    .map(linesWith)
    .filter((own) => all || rowsTakenBy(own) <= ROOM.rowsForFindings);
  return shown.length < groups.length ? [...lines, furtherFindings(report)] : lines;
}

function groupLines(
  all: readonly Finding[],
  { findings, restated }: FindingGroup,
  number: string,
  inFull: number,
): string[] {
  const at = (index: number): Finding => all[index] as Finding;
  const named = [...findings.slice(inFull), ...restated].map(at);
  const lines = findings
    .slice(0, inFull)
    .map(at)
    .flatMap(({ message, advice, example_span_id: example }) => {
      const shown = example ? ` Example: ${example}` : '';
      return advice ? [message, `> ${advice}${shown}`] : [message + shown];
    });
  if (named.length > 0) lines.push(say.alsoSentence(named));
  return lines.map((line, index) => (index === 0 ? number : ' '.repeat(number.length)) + line);
}

/** On the groups after the first ten. What does not work at all is named, however little it has cost so far. */
export function furtherFindings({ findings, finding_groups }: Report): string {
  const groups = finding_groups.slice(MOST_GROUPS);
  const stopped = groups.filter((group) => isStandstill(findings[group.findings[0] as number] as Finding));
  const names = say.listed(
    stopped.map(({ tool, server }) => tool ?? server ?? 'a server'),
    MOST_NAMES,
  );
  return `And findings on ${count(groups.length)} more tools or servers${stopped.length > 0 ? `. Not working at all: ${names}` : ''}.`;
}
