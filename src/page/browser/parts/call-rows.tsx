import type { VNode } from 'preact';
import type { ListedCall } from '../../../report/analysis/call-json.js';
import { bytes, duration, timestamp } from '../../../report/format.js';
import { toneOf, troubleInWords, type Tone } from '../../../report/view/call-words.js';
import { endingInWords } from '../../../report/view/sentences.js';
import { numeric, type Column } from '../../../report/view/tables.js';
import { hrefOfCall } from '../address.js';
import { keyOfCall } from '../data/arrivals.js';
import { CallLink, SessionLink } from './links.js';
import { Rows } from './table.js';

/** `match` is the text in its bodies that a search found. */
type Call = ListedCall & { readonly match?: string };

const sessionOf = (call: Call): string | null => call.conversation_id ?? call.session_id;
const serverOf = (call: Call): string | null => call.server ?? call.service;

const COLUMNS: Column<Call>[] = [
  { title: 'Tool', text: (call) => call.tool },
  { title: 'Outcome', text: (call) => endingInWords(call, call.retry) },
  { title: 'Time (UTC)', text: (call) => timestamp(call.time) },
  numeric('Duration', (call) => call.duration_ms, duration),
  numeric('Response', (call) => call.response_bytes, bytes),
  { title: 'Client', text: (call) => call.client ?? '-' },
  { title: 'Session', text: (call) => sessionOf(call) ?? '-' },
  { title: 'Span id', text: (call) => call.span_id },
];

export function Ending({ tone, children }: { tone: Tone; children: string }): VNode {
  return <span class={`ending ${tone}`}>{children}</span>;
}

export function CallRows({ title, calls }: { title: string; calls: readonly Call[] }): VNode {
  return (
    <Rows
      class="calls"
      table={{ title, columns: COLUMNS, rows: calls }}
      keyOf={keyOfCall}
      hrefOf={(call) => hrefOfCall(call.span_id)}
      cells={{
        Tool: (call) => (
          <>
            {call.tool} <small>{serverOf(call)}</small>
          </>
        ),
        Outcome: (call) => (
          <>
            <Ending tone={toneOf(call)}>{endingInWords(call, call.retry)}</Ending> <small>{troubleInWords(call)}</small>
            {call.match && <code class="match">{call.match}</code>}
          </>
        ),
        Session: (call) => sessionOf(call) !== null && <SessionLink id={sessionOf(call) as string} />,
        'Span id': (call) => <CallLink id={call.span_id} />,
      }}
    />
  );
}

/** For a narrow column. */
export function CallFeed({ calls }: { calls: readonly Call[] }): VNode {
  const today = new Date().toISOString().slice(0, 10);
  return (
    <ol class="feed">
      {calls.map((call) => (
        <li key={keyOfCall(call)}>
          <a href={hrefOfCall(call.span_id)}>
            <b>
              {call.tool} <small>{serverOf(call)}</small>
            </b>
            <time dateTime={call.time}>{timestamp(call.time).replace(today, '')}</time>
            <Ending tone={toneOf(call)}>{endingInWords(call, call.retry)}</Ending>
            <small>{duration(call.duration_ms)}</small>
          </a>
        </li>
      ))}
    </ol>
  );
}
