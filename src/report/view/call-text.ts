import { failureIn, type CallDetail, type ListedCall } from '../analysis/call-json.js';
import type { CallPage, ShownCall } from '../analysis/lookup.js';
import type { Session, Step } from '../analysis/session.js';
import type { ListedSession, SessionPage } from '../analysis/sessions.js';
import { exitInWords, failureInWords } from '../failure-kind.js';
import { bytes, count, counted, duration, jsonLines, named, quoted, shortened, timestamp } from '../format.js';
import { filterLines, isFiltered, type Context, type Spelling } from './context.js';
import { aligned, section } from './layout.js';
import * as say from './sentences.js';
import { numeric, type Column } from './tables.js';

const LONGEST_ARGUMENTS = 200;

const MISSING_BODIES = { withheld: 'Not shown here.', gone: 'No longer in the source.' };

export const CALL_COLUMNS: Column<ListedCall>[] = [
  { title: 'Time (UTC)', text: (call) => timestamp(call.time) },
  { title: 'Span id', text: (call) => call.span_id },
  { title: 'Server', text: (call) => call.server ?? call.service ?? '-' },
  { title: 'Tool', text: (call) => call.tool },
  { title: 'Outcome', text: (call) => call.outcome },
  numeric('Duration', (call) => call.duration_ms, duration),
  numeric('Response', (call) => call.response_bytes, bytes),
  { title: 'Client', text: (call) => call.client ?? '-' },
  { title: 'Session', text: (call) => call.conversation_id ?? call.session_id ?? '-' },
  { title: 'Notes', text: notesOn },
];

function notesOn(call: ListedCall): string {
  const status = call.http_status_code ?? call.upstream_status;
  const notes = [
    call.unflagged_error && 'failed without isError',
    call.tool_outline && `asked for ${named(call.tool_outline)}`,
    call.error_reason,
    status && `HTTP ${status}`,
    call.exit_code !== null && exitInWords(call.exit_code),
    ...(call.error_outline ? [quoted(call.error_outline)] : [call.error_code, call.exception_type]),
    ...call.invalid_fields,
    call.is_empty && 'empty',
    call.retry ? say.retryInWords(call.retry) : call.repeat,
  ];
  return [...new Set(notes.filter(Boolean))].join(', ');
}

export function callPageText(page: CallPage & Context, spell: Spelling): string[] {
  return pageText(page, spell, page.calls.length > 0 ? aligned(CALL_COLUMNS, page.calls) : [say.noCalls(page)]);
}

const SESSION_COLUMNS: Column<ListedSession>[] = [
  { title: 'Started (UTC)', text: (session) => timestamp(session.started_at) },
  { title: 'Session', text: (session) => session.session_id },
  { title: 'Client', text: (session) => session.client ?? '-' },
  numeric('Calls', (session) => session.calls, count),
  numeric('Failed', (session) => session.failed, count),
  { title: 'Last call', text: (session) => (session.ended_on_failure ? 'failed' : '-') },
  { title: 'Servers', text: (session) => session.servers.join(', ') },
];

export function sessionPageText(page: SessionPage & Context, spell: Spelling): string[] {
  const none = say.noSessions(isFiltered(page));
  return pageText(page, spell, page.sessions.length > 0 ? aligned(SESSION_COLUMNS, page.sessions) : [none]);
}

function pageText(
  page: Context & { next_cursor?: string | null },
  spell: Spelling,
  lines: readonly string[],
): string[] {
  const filter = filterLines(page, spell);
  return [
    ...(filter.length > 0 ? [...filter, ''] : []),
    ...lines,
    ...(page.next_cursor ? ['', `Next page: ${spell('cursor')} ${page.next_cursor}`] : []),
    ...section('Notes', say.inputNotes(page.input)),
  ];
}

const NOT_LISTED = [
  'arguments',
  'arguments_truncated',
  'result',
  'result_truncated',
  'missing_bodies',
  'other_matches',
  'advice',
  'filter',
  'fixed_filter',
  'unknown_names',
  'input',
];

export function shownCallText(call: ShownCall & Context, spell: Spelling): string[] {
  const worded: ShownCall = { ...call, effect: say.effectInWords(call.effect) };
  const present = Object.entries(worded)
    .map(([name, value]) => [name, Array.isArray(value) ? value.join(', ') : String(value ?? '')] as const)
    .filter(([name, text]) => text !== '' && !NOT_LISTED.includes(name));
  const width = Math.max(...present.map(([name]) => name.length));
  const absence = call.missing_bodies ? MISSING_BODIES[call.missing_bodies] : 'Not recorded.';
  const body = (title: string, value: unknown, truncated: boolean): string[] =>
    section(truncated ? `${title} (truncated)` : title, value === null ? [absence] : jsonLines(value));
  return pageText(call, spell, [
    ...present.map(([name, text]) => `${name.padEnd(width)}  ${text}`),
    ...section('Advice', call.advice === null ? [] : [call.advice]),
    ...body('Arguments', call.arguments, call.arguments_truncated),
    ...body('Result', call.result, call.result_truncated),
    ...section('Older calls that this id also names, by span id', call.other_matches),
  ]);
}

type CallStep = Step & { readonly call: CallDetail };

export function sessionText(answer: Session & Context, spell: Spelling): string[] {
  const { id, calls, failed, retries, from, to, earlier } = answer.session;
  const steps = answer.calls.map((call, index): CallStep => ({ call, ...(answer.steps[index] as Step) }));
  const server: Column<CallStep> = { title: 'Server', text: ({ call }) => call.server ?? '-' };
  const columns: Column<CallStep>[] = [
    { title: 'Time', text: ({ call }) => call.time.slice(11, 23) },
    { title: 'Span id', text: ({ call }) => call.span_id },
    { title: 'Tool', text: ({ call }) => call.tool },
    ...(new Set(steps.map(server.text)).size > 1 ? [server] : []),
    numeric('Duration', ({ call }) => call.duration_ms, duration),
    { title: 'Outcome', text: ({ call, retry }) => say.endingInWords(call, retry) },
  ];
  const [header = '', ...lines] = aligned(columns, steps);
  const indent = ' '.repeat(header.indexOf('Tool'));
  const timeline = steps.flatMap(({ call, pause_ms }, index) => {
    const failure = failureIn(call);
    return [
      pause_ms >= say.SHORTEST_PAUSE_MS && `${indent}(${say.pauseInWords(pause_ms)})`,
      lines[index] ?? '',
      call.arguments !== null && `${indent}  ${argumentsInBrief(call.arguments)}`,
      failure !== undefined && `${indent}  failed: ${failureInWords(failure)}`,
    ];
  });
  const counts = `${counted(calls, 'call')}, ${count(failed)} failed, ${counted(retries, 'retry', 'retries')}`;
  return pageText(answer, spell, [
    `Session ${id}: ${counts}, ${timestamp(from)} to ${timestamp(to)} UTC`,
    ...(steps.length < calls ? [`Calls ${count(earlier + 1)} to ${count(earlier + steps.length)}`] : []),
    '',
    header,
    ...timeline.filter((line) => line !== false),
  ]);
}

export function argumentsInBrief(args: unknown): string {
  return shortened(typeof args === 'string' ? args : JSON.stringify(args), LONGEST_ARGUMENTS);
}
