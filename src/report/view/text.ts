import type { ListedCall } from '../call-json.js';
import type { CallPage, ShownCall } from '../lookup.js';
import type { Report } from '../report.js';
import { bytes, duration, jsonLines, printable, timestamp } from './format.js';
import * as say from './sentences.js';
import { clientTable, numeric, outcomeTable, toolTable, transitionTable, type Column, type Table } from './tables.js';

/** A longer cell is printed whole, but does not widen its column for every other row. */
const WIDEST_COLUMN = 64;

export function reportText(report: Report): string[] {
  const findings = report.findings.map(({ message }, index) => `${index + 1}. ${message}`);
  const hasCalls = report.totals.calls > 0;
  return [
    say.headline(report),
    ...(hasCalls ? section('Findings', findings.length > 0 ? findings : [say.noFindings(report)]) : []),
    ...tableSection(toolTable(report), say.TABLE_LEGEND),
    ...tableSection(outcomeTable(report)),
    ...tableSection(clientTable(report)),
    ...tableSection(transitionTable(report)),
    ...section('Tools never called', [say.deadToolsSentence(report)]),
    ...section('Notes', say.reportNotes(report)),
  ];
}

const CALL_COLUMNS: Column<ListedCall>[] = [
  { title: 'Time (UTC)', text: (call) => timestamp(call.time) },
  { title: 'Span id', text: (call) => call.span_id },
  { title: 'Tool', text: (call) => call.tool },
  { title: 'Outcome', text: (call) => call.outcome },
  numeric('Duration', (call) => call.duration_ms, duration),
  numeric('Response', (call) => call.response_bytes, bytes),
  { title: 'Client', text: (call) => call.client ?? '-' },
  {
    title: 'Notes',
    text: (call) =>
      [
        call.http_status_code && `HTTP ${call.http_status_code}`,
        call.error_code,
        call.exception_type,
        ...call.invalid_fields,
        call.is_empty && 'empty',
        call.repeat,
      ]
        .filter(Boolean)
        .join(', '),
  },
];

export function callPageText({ calls, next_cursor, input }: CallPage): string[] {
  return [
    ...(calls.length > 0 ? aligned(CALL_COLUMNS, calls) : [say.NO_CALLS]),
    ...(next_cursor ? ['', `Next page: --cursor ${next_cursor}`] : []),
    ...section('Notes', say.inputNotes(input)),
  ];
}

export function shownCallText(call: ShownCall): string[] {
  const { arguments: args, arguments_truncated, result, result_truncated, other_matches, input, ...fields } = call;
  const present = Object.entries(fields)
    .map(([name, value]) => [name, Array.isArray(value) ? value.join(', ') : String(value ?? '')] as const)
    .filter(([, text]) => text !== '');
  const width = Math.max(...present.map(([name]) => name.length));
  return [
    ...present.map(([name, text]) => `${name.padEnd(width)}  ${text}`),
    ...bodySection('Arguments', args, arguments_truncated),
    ...bodySection('Result', result, result_truncated),
    ...section('Older calls that this id also names, by span id', other_matches),
    ...section('Notes', say.inputNotes(input)),
  ];
}

function bodySection(title: string, body: unknown, truncated: boolean): string[] {
  return section(truncated ? `${title} (truncated)` : title, body === null ? ['Not recorded.'] : jsonLines(body));
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ['', title, ...lines.map((line) => `  ${line}`)] : [];
}

function tableSection<Row>({ title, columns, rows, omitted }: Table<Row>, ...footer: string[]): string[] {
  if (rows.length === 0) return [];
  return section(title, [...aligned(columns, rows), ...(omitted > 0 ? [say.omittedSentence(omitted)] : []), ...footer]);
}

function aligned<Row>(columns: readonly Column<Row>[], rows: readonly Row[]): string[] {
  const padded = columns.map(({ title, text, value }) => {
    const cells = [title, ...rows.map((row) => printable(text(row)))];
    const width = cells.reduce((widest, cell) => Math.max(widest, Math.min(cell.length, WIDEST_COLUMN)), 0);
    return cells.map((cell) => (value ? cell.padStart(width) : cell.padEnd(width)));
  });
  return Array.from({ length: rows.length + 1 }, (_, line) =>
    padded
      .map((cells) => cells[line])
      .join('  ')
      .trimEnd(),
  );
}
