import type { CallDetail, ListedCall } from '../report/analysis/call-json.js';
import type { ListedSession } from '../report/analysis/sessions.js';
import type { Traffic } from '../report/analysis/traffic.js';
import { exitInWords } from '../report/failure-kind.js';
import { bytes, counted, duration, timestamp } from '../report/format.js';
import type { AnswerTo } from '../report/queries/questions.js';
import { effectInWords, endingInWords, pauseInWords, SHORTEST_PAUSE_MS } from '../report/view/sentences.js';
import { fitsOnePage, type Block } from './pages.js';
import { servicesOfSessions } from './services.js';
import { declared, escaped, sentence, untrusted } from './untrusted.js';

const MOST_NAMES = 5;

type Part = string | number | false | null | undefined;

const joined = (parts: readonly Part[], separator = ', '): string => parts.filter(Boolean).join(separator);
const labelled = (label: string, value: string | null, mark = declared): Part => value && `${label} ${mark(value)}`;
const names = (all: readonly string[], mark: (name: string) => string): string =>
  joined([...all.slice(0, MOST_NAMES).map(mark), all.length > MOST_NAMES && 'and more'], ' ');

const sessionOf = (call: ListedCall): string | null => call.conversation_id ?? call.session_id;

const isAlias = (service: string | null, server: string): service is string =>
  service !== null && service !== server && !service.startsWith('unknown_service');

function toolAndPlace({ tool, server, service }: ListedCall): string {
  const alias = server !== null && isAlias(service, server) && `(service ${declared(service)})`;
  return joined([declared(tool), labelled('on', server ?? service), alias], ' ');
}

/** How a call ended, and why. */
function endingOf(call: ListedCall, retry: string | null): string {
  const status = call.http_status_code ?? call.upstream_status;
  return joined([
    sentence(endingInWords(call, retry)),
    labelled('reason', call.error_reason),
    status && `HTTP ${status}`,
    call.exit_code !== null && exitInWords(call.exit_code),
    labelled('asked for', call.tool_outline, untrusted),
    call.error_outline ? untrusted(call.error_outline) : labelled('code', call.error_code, untrusted),
    call.invalid_fields.length > 0 && `invalid ${names(call.invalid_fields, untrusted)}`,
    call.undeclared_fields.length > 0 && `undeclared ${names(call.undeclared_fields, untrusted)}`,
  ]);
}

function callLine(call: ListedCall, retry: string | null, ...more: Part[]): string {
  const parts = [
    timestamp(call.time),
    declared(call.span_id),
    toolAndPlace(call),
    duration(call.duration_ms),
    endingOf(call, retry),
  ];
  return joined([...parts, ...more], ' | ');
}

export function callBlocks({ calls }: AnswerTo<'calls'>): Block[] {
  if (calls.length === 0) return [['No calls found.']];
  return [
    ['Calls, newest first: time (UTC) | id for get_call | tool | duration | ending | id for get_session'],
    ...calls.map((call) => [callLine(call, call.retry, labelled('session', sessionOf(call)))]),
  ];
}

function sessionLine(session: ListedSession, services: readonly string[] = []): string {
  const { started_at, session_id, calls, failed, ended_on_failure, servers, client } = session;
  const aliases = services.filter((service) => servers.every((server) => isAlias(service, server)));
  const counts = joined([counted(calls, 'call'), `${failed} failed`, ended_on_failure && 'ended on a failure']);
  return joined(
    [
      timestamp(started_at),
      declared(session_id),
      counts,
      joined([names(servers, declared), aliases.length > 0 && `(service ${names(aliases, declared)})`], ' '),
      labelled('client', client, untrusted),
    ],
    ' | ',
  );
}

export function sessionListBlocks({ sessions }: AnswerTo<'sessions'>, traffic: Traffic): Block[] {
  if (sessions.length === 0) {
    return [
      ['No sessions found.', 'A call has one only if its server keeps sessions, or its client names its conversation.'],
    ];
  }
  const services = servicesOfSessions(
    traffic,
    sessions.map(({ session_id }) => session_id),
  );
  return [
    ['Sessions, newest first: start (UTC) | id for get_session | calls | servers'],
    ...sessions.map((session) => [sessionLine(session, services.get(session.session_id))]),
  ];
}

export function sessionBlocks({ session, calls, steps }: AnswerTo<'session'>): Block[] {
  const counts = `${counted(session.calls, 'call')}, ${session.failed} failed, ${counted(session.retries, 'retry', 'retries')}`;
  const earlier = session.earlier > 0 && `${counted(session.earlier, 'call')} came before these.`;
  return [
    [
      joined([`Session ${declared(session.id)}: ${counts}.`, earlier], ' '),
      'Oldest first: time (UTC) | id for get_call | tool | duration | ending',
    ],
    ...calls.map((call, index) => {
      const { retry = null, pause_ms = 0 } = steps[index] ?? {};
      const args = call.arguments !== null && `arguments ${untrusted(JSON.stringify(call.arguments))}`;
      return [...(pause_ms >= SHORTEST_PAUSE_MS ? [`(${pauseInWords(pause_ms)})`] : []), callLine(call, retry, args)];
    }),
  ];
}

/** A body that is too long for a page goes on in marks of its own. */
function piecesOf(text: string): string[] {
  if (fitsOnePage([text])) return [`«${text}»`];
  const characters = Array.from(text);
  const half = Math.ceil(characters.length / 2);
  return [characters.slice(0, half), characters.slice(half)].flatMap((part) => piecesOf(part.join('')));
}

function bodyBlocks(call: CallDetail): Block[] {
  if (call.missing_bodies === 'withheld')
    return [['Bodies are not shown, as this server was started without --bodies.']];
  const body = (title: string, value: unknown, isCut: boolean): Block =>
    value === null
      ? [`${title}: not in the log.`]
      : [`${title}, scrubbed${isCut ? ' and cut' : ''}:`, ...piecesOf(escaped(JSON.stringify(value)))];
  return [
    body('Arguments', call.arguments, call.arguments_truncated),
    body('Result', call.result, call.result_truncated),
  ];
}

export function shownCallBlocks(call: AnswerTo<'show'>): Block[] {
  const session = sessionOf(call);
  const thrown = joined([labelled('threw', call.exception_type), labelled('at', call.thrown_at)], ' ');
  const facts = [
    `Call ${declared(call.span_id)} to ${toolAndPlace(call)}, ${timestamp(call.time)} UTC`,
    `Ending: ${joined([endingOf(call, call.retry), call.error_outline && labelled('code', call.error_code, untrusted), thrown])}`,
    call.advice && `Advice: ${sentence(call.advice)}`,
    joined([
      `Took ${duration(call.duration_ms)}`,
      call.request_bytes !== null && `request ${bytes(call.request_bytes)}`,
      call.response_bytes !== null && `response ${bytes(call.response_bytes)}`,
      labelled('effect', effectInWords(call.effect), sentence),
      labelled('release', call.release),
      labelled('environment', call.environment),
      labelled('client', call.client, untrusted),
      labelled('caller', call.caller, untrusted),
      labelled('trace', call.trace_id),
      labelled('args_hash', call.args_hash),
    ]),
    session && `Its session: get_session with id ${declared(session)} and around ${declared(call.span_id)}`,
    `Its tool's findings: report with tool ${declared(call.tool)}`,
    call.other_matches.length > 0 && `Older calls with this id: ${names(call.other_matches, declared)}`,
  ];
  return [facts.filter((line) => typeof line === 'string' && line !== '') as string[], ...bodyBlocks(call)];
}
