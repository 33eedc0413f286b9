import type { Failure } from '../report/analysis/failures.js';
import type { Finding, FindingGroup } from '../report/analysis/findings/findings.js';
import type { Traffic } from '../report/analysis/traffic.js';
import { failureInWords } from '../report/failure-kind.js';
import type { AnswerTo } from '../report/queries/questions.js';
import { comparisonText } from '../report/view/compare-text.js';
import type { Context } from '../report/view/context.js';
import * as say from '../report/view/sentences.js';
import * as tables from '../report/view/tables.js';
import type { Block } from './pages.js';
import { serviceRows } from './services.js';
import { declared, sentence, untrusted } from './untrusted.js';

const FIRST_GROUPS = 10;
const MOST_NAMES = 5;

const FAILURE_COLUMNS: tables.Column<Failure & { tool: string }>[] = [
  { title: 'Tool', text: ({ tool }) => tool },
  { title: 'Calls', text: ({ count }) => String(count) },
  { title: 'Failure', text: failureInWords },
  { title: 'Example for get_call', text: ({ example_span_id }) => example_span_id },
];

function groupBlock(all: readonly Finding[], { findings, restated }: FindingGroup, number: number): Block {
  const at = (index: number): Finding => all[index]!;
  const lines = findings.map(at).flatMap(({ kind, message, advice, example_span_id: example }) => {
    const next = [advice && `Advice: ${sentence(advice)}`, example && `Example for get_call: ${declared(example)}`];
    return [`${kind}: ${sentence(message)}`, next.filter(Boolean).join(' ')].filter(Boolean);
  });
  if (restated.length > 0) lines.push(sentence(say.alsoSentence(restated.map(at))));
  return lines.map((line, index) => (index === 0 ? `${number}. ${line}` : `   ${line}`));
}

/** `markName` is for the first column. */
function tableBlocks<Row>({ title, columns, rows }: tables.Table<Row>, markName = sentence): Block[] {
  const line = (row: Row): string =>
    columns.map(({ text }, index) => (index === 0 ? markName : sentence)(text(row))).join(' | ');
  const [first, ...rest] = rows.map(line);
  const head = ['', `${title}: ${columns.map((column) => column.title).join(' | ')}`];
  return first === undefined ? [] : [[...head, first], ...rest.map((row) => [row])];
}

function serviceBlocks(traffic: Traffic): Block[] {
  const [first, ...rest] = serviceRows(traffic).map(({ service, server, calls, failed }) =>
    [declared(service), server === null ? '-' : declared(server), calls, failed].join(' | '),
  );
  const head = ['', 'Services, which setup names after their keys in the client: Service | Server | Calls | Failed'];
  return first === undefined ? [] : [[...head, first], ...rest.map((row) => [row])];
}

export function reportBlocks(report: AnswerTo<'report'>, traffic: Traffic): Block[] {
  const groups = report.finding_groups.map((group, index) => groupBlock(report.findings, group, index + 1));
  const titled = (title: string, blocks: readonly Block[]): Block[] =>
    blocks.map((block, index) => (index === 0 ? ['', title, ...block] : block));
  return [
    [say.headline(report), ...say.basisOfFindings(report)].map(sentence),
    ...(groups.length === 0 && report.totals.calls > 0 ? [[sentence(say.noFindings(report))]] : []),
    ...titled('Findings, the costliest first:', groups.slice(0, FIRST_GROUPS)),
    ...tableBlocks(tables.serverTable(report)),
    ...serviceBlocks(traffic),
    ...titled('More findings:', groups.slice(FIRST_GROUPS)),
    ...tableBlocks(tables.toolTable(report)),
    ...tableBlocks({ ...tables.failureTable(report, 'text'), columns: FAILURE_COLUMNS }),
    ...tableBlocks(tables.releaseTable(report)),
    ...tableBlocks(tables.callerTable(report), untrusted),
    ...(report.dead_tools.length > 0
      ? [['', `Never called: ${sentence(say.deadToolsSentence(report, MOST_NAMES))}`]]
      : []),
  ];
}

export function comparisonBlocks(comparison: AnswerTo<'compare'>): Block[] {
  const { filter: _filter, fixed_filter: _fixed, unknown_names: _unknown, ...bare } = comparison;
  const input = { ...bare.input, source_warnings: [], skipped_files: [], damaged_lines: 0 };
  // With nothing to compare, that is every tool.
  const too_few_calls = bare.compared_tools > 0 ? bare.too_few_calls : [];
  return comparisonText({ ...bare, input, too_few_calls }, (name) => name).map((line) => [sentence(line)]);
}

/** What an answer is a part of, and what it may lack. */
export function contextLines({ filter = {}, fixed_filter = {}, unknown_names = [], input }: Context): string[] {
  const inWords = (given: typeof filter): string =>
    Object.entries(given)
      .map(([name, values]) =>
        values === true ? name : `${name} ${[values].flat().slice(0, MOST_NAMES).map(declared).join(' or ')}`,
      )
      .join(', ');
  const unknown = unknown_names.slice(0, MOST_NAMES).map(({ filter: name, value, nearest, other_filters }) => {
    if (other_filters) return `No call has ${name} ${declared(value)}. Give it as ${other_filters.join(' or ')}.`;
    const mark = name === 'caller' || name === 'client' ? untrusted : declared;
    return `No call has ${name} ${declared(value)}.${nearest.length > 0 ? ` The nearest: ${nearest.map(mark).join(', ')}.` : ''}`;
  });
  const gaps = say.inputNotes({ ...input, unfinished_tasks: 0 }, 1).slice(0, MOST_NAMES);
  // A source is read only as far as these filters reach.
  const within = ['since', 'until', 'service'].some((name) => name in fixed_filter) ? ' within its filters' : '';
  return [
    input.spans === 0 && `The log has no spans${within} yet. Calls to traced servers will show as they end.`,
    inWords(fixed_filter) && `This server shows only: ${inWords(fixed_filter)}.`,
    inWords(filter) && `Filter: ${inWords(filter)}.`,
    ...unknown,
    ...gaps.map((gap) => `Of the source: ${untrusted(gap)}`),
  ].filter((line): line is string => Boolean(line));
}
