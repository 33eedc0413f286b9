import type { VNode } from 'preact';
import type { ListedSession } from '../../../report/analysis/sessions.js';
import { count, counted, timestamp } from '../../../report/format.js';
import type { AnswerTo } from '../../../report/queries/questions.js';
import { ENDED_ON_FAILURE, hasWords, linesOf } from '../../../report/view/call-words.js';
import { isFiltered } from '../../../report/view/context.js';
import { noSessions } from '../../../report/view/sentences.js';
import { numeric, type Column } from '../../../report/view/tables.js';
import { filters, go, hrefNarrowed, hrefTo, hrefWith, parameter, searchWords } from '../address.js';
import { useAnswer } from '../data/answers.js';
import { LEFT_OUT } from '../data/saved.js';
import { source } from '../data/source.js';
import { CallList } from '../parts/call-list.js';
import { Ending } from '../parts/call-rows.js';
import { Answered, Card, Empty, Notice } from '../parts/card.js';
import { commandFor, Lines, partInWords } from '../parts/lines.js';
import { SessionLink } from '../parts/links.js';
import { Rows } from '../parts/table.js';

const BRIEF_ROWS = 10;
const CALLS_A_PAGE = 200;
/** A trace stands in for a session where there is none. */
const TRACE_ID = /^[\da-f]{32}$/;

const COLUMNS: Column<ListedSession>[] = [
  { title: 'Session', text: (session) => session.session_id },
  { title: 'Started (UTC)', text: (session) => timestamp(session.started_at) },
  { title: 'Client', text: (session) => session.client ?? '-' },
  { title: 'Servers', text: (session) => session.servers.join(', ') || '-' },
  numeric('Calls', (session) => session.calls, count),
  numeric('Failed', (session) => session.failed, count),
  { title: 'Last call', text: (session) => (session.ended_on_failure ? ENDED_ON_FAILURE : '-') },
];

export function Sessions(): VNode {
  return <SessionList isBrief={false} />;
}

export function SessionList({ isBrief }: { isBrief: boolean }): VNode {
  const [search, cursor, onlyFailed] = ['search', 'cursor', 'ended_on_failure'].map(parameter);
  const asking = useAnswer('search_sessions', { ...filters(), search, cursor, ended_on_failure: onlyFailed });
  const title = source.isLive ? 'Sessions' : 'Sessions of the sample calls';
  const toggle = (
    <label>
      <input
        type="checkbox"
        checked={onlyFailed !== undefined}
        onChange={() => go(hrefNarrowed({ ended_on_failure: onlyFailed === undefined ? 'true' : null }))}
      />{' '}
      Only those that {ENDED_ON_FAILURE}
    </label>
  );
  const list = (page: AnswerTo<'search_sessions'>): VNode | null => {
    const { sessions, next_cursor } = page;
    if (sessions.length === 0 && searchWords().length > 0 && onlyFailed === undefined) return null;
    return (
      <Card title={title} aside={isBrief ? <a href={hrefTo('sessions', { search })}>All sessions</a> : toggle}>
        {sessions.length === 0 ? (
          <Empty>{noSessions(isFiltered(page) || onlyFailed !== undefined)}</Empty>
        ) : (
          <Rows
            table={{ title, columns: COLUMNS, rows: isBrief ? sessions.slice(0, BRIEF_ROWS) : sessions }}
            keyOf={(session) => session.session_id}
            hrefOf={(session) => hrefTo('session', { id: session.session_id })}
            cells={{
              Session: (session) => <SessionLink id={session.session_id} />,
              'Last call': (session) => session.ended_on_failure && <Ending tone="poor">{ENDED_ON_FAILURE}</Ending>,
            }}
          />
        )}
        {!isBrief && (
          <div class="foot">
            {cursor !== undefined && <a href={hrefNarrowed({})}>Newest sessions</a>}
            {next_cursor !== null && <a href={hrefWith({ cursor: next_cursor })}>Older sessions</a>}
          </div>
        )}
      </Card>
    );
  };
  return (
    <Answered asking={asking} isMain={!isBrief}>
      {list}
    </Answered>
  );
}

export function Session(): VNode {
  const id = parameter('id') ?? '';
  const filter = TRACE_ID.test(id) ? { trace_id: id } : { session: id };
  const live = searchWords().length > 0 ? <CallList filter={filter} form="pages" /> : <LiveSession id={id} />;
  return (
    <>
      <div class="title">
        <h2>Session {id}</h2>
      </div>
      {source.isLive ? live : <SavedSession id={id} />}
    </>
  );
}

function LiveSession({ id }: { id: string }): VNode {
  const [around, cursor] = ['around', 'cursor'].map(parameter);
  const timeline = (answer: AnswerTo<'session'>): VNode => {
    const { calls: total, failed, retries, from, to, earlier } = answer.session;
    const lines = linesOf(answer);
    const aside = `${count(failed)} failed, ${counted(retries, 'retry', 'retries')}, ${timestamp(from)} to ${timestamp(to)} UTC`;
    return (
      <Card title={partInWords({ lines, earlier, total })} aside={aside}>
        <Lines lines={lines} current={parameter('call') ?? around} />
        <div class="foot">
          {earlier > 0 && <a href={hrefNarrowed({ around: null })}>First calls</a>}
          {answer.next_cursor !== null && <a href={hrefWith({ cursor: answer.next_cursor })}>Later calls</a>}
        </div>
      </Card>
    );
  };
  return (
    <Answered asking={useAnswer('session', { id, around, cursor, limit: CALLS_A_PAGE })} isMain>
      {timeline}
    </Answered>
  );
}

function SavedSession({ id }: { id: string }): VNode {
  const timeline = ({ excerpt }: AnswerTo<'surroundings'>): VNode | null => {
    if (!excerpt) return <Notice>{LEFT_OUT}</Notice>;
    const lines = excerpt.lines.filter((line) => hasWords(Object.values(line), searchWords()));
    if (lines.length === 0) return null;
    return (
      <Card
        title={partInWords(excerpt)}
        aside={excerpt.lines.length < excerpt.total && <code>{commandFor(excerpt)}</code>}
      >
        <Lines lines={lines} current={parameter('call')} />
      </Card>
    );
  };
  return <Answered asking={useAnswer('surroundings', { id })}>{timeline}</Answered>;
}
