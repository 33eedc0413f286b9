import type { ListedCall } from '../call-json.js';
import { durationMs, hasFailed, toolOf, troubleIn } from '../call.js';
import { failureDetailsOf, failureInWords } from '../failure-kind.js';
import { bytes, count, counted, duration, jsonLines, shortened, timestamp } from '../format.js';
import type { CallPage, ShownCall } from '../lookup.js';
import type { Session, Step } from '../session.js';
import { countOf } from '../statistics.js';
import { aligned, section } from './layout.js';
import * as say from './sentences.js';
import { numeric, type Column } from './tables.js';

const LONGEST_ARGUMENTS = 200;

const CALL_COLUMNS: Column<ListedCall>[] = [
  { title: 'Time (UTC)', text: (call) => timestamp(call.time) },
  { title: 'Span id', text: (call) => call.span_id },
  { title: 'Tool', text: (call) => call.tool },
  { title: 'Outcome', text: (call) => call.outcome },
  numeric('Duration', (call) => call.duration_ms, duration),
  numeric('Response', (call) => call.response_bytes, bytes),
  { title: 'Client', text: (call) => call.client ?? '-' },
  { title: 'Notes', text: notesOn },
];

function notesOn(call: ListedCall): string {
  const status = call.http_status_code ?? call.upstream_status;
  const notes = [
    call.unflagged_error && 'failed without isError',
    call.error_reason,
    status && `HTTP ${status}`,
    ...(call.error_outline ? [`"${call.error_outline}"`] : [call.error_code, call.exception_type]),
    ...call.invalid_fields,
    call.is_empty && 'empty',
    call.retry ? say.retryInWords(call.retry) : call.repeat,
  ];
  return [...new Set(notes.filter(Boolean))].join(', ');
}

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

const STEP_COLUMNS: Column<Step>[] = [
  { title: 'Time', text: ({ call }) => new Date(call.startMs).toISOString().slice(11, 23) },
  { title: 'Span id', text: ({ call }) => call.spanId },
  { title: 'Tool', text: ({ call }) => toolOf(call) },
  numeric('Duration', ({ call }) => durationMs(call.startMs, call.endMs), duration),
  { title: 'Outcome', text: ({ call, retry }) => say.endingInWords(call.outcome, troubleIn(call), retry) },
];

export function sessionText({ id, steps, input }: Session): string[] {
  const [header = '', ...lines] = aligned(STEP_COLUMNS, steps);
  const indent = ' '.repeat(header.indexOf('Tool'));
  const timeline = steps.flatMap(({ call, pauseMs }, index) => [
    pauseMs >= say.SHORTEST_PAUSE_MS && `${indent}(${say.pauseInWords(pauseMs)})`,
    lines[index] ?? '',
    call.arguments !== undefined && `${indent}  ${shortened(call.arguments, LONGEST_ARGUMENTS)}`,
    hasFailed(call) && `${indent}  failed: ${failureInWords(failureDetailsOf(call))}`,
  ]);
  const [first, last] = [steps[0], steps.at(-1)].map((step) =>
    timestamp(new Date(step?.call.startMs ?? 0).toISOString()),
  );
  const failed = countOf(steps, ({ call }) => hasFailed(call));
  const retries = countOf(steps, ({ retry }) => retry);
  const counts = `${counted(steps.length, 'call')}, ${count(failed)} failed, ${counted(retries, 'retry', 'retries')}`;
  return [
    `Session ${id}: ${counts}, ${first} to ${last} UTC`,
    '',
    header,
    ...timeline.filter((line) => line !== false),
    ...section('Notes', say.inputNotes(input)),
  ];
}
