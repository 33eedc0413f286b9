import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { counted } from '../../../report/format.js';
import type { AnswerTo } from '../../../report/queries/questions.js';
import { noCalls } from '../../../report/view/sentences.js';
import { hrefNarrowed, hrefTo, hrefWith, parameter, queryOf, searchWords, type Given } from '../address.js';
import { useAnswer } from '../data/answers.js';
import { joined, MOST_ARRIVALS, useArrivals, type Joined } from '../data/arrivals.js';
import { hold, source } from '../data/source.js';
import { BodySearch } from './body-search.js';
import { CallFeed, CallRows } from './call-rows.js';
import { Answered, Card, Empty } from './card.js';
import { useSteady } from './steady.js';
import { Welcome } from './welcome.js';

const BRIEF_ROWS = 10;
/** No live page is longer. A saved page has all its calls in one list. */
const PAGE_ROWS = 100;

interface Props {
  readonly filter: Given;
  /** `pages` fills a view. The others have the first few calls, and a link to the rest. */
  readonly form: 'pages' | 'brief' | 'feed';
}

export function CallList({ filter, form }: Props): VNode {
  const search = searchWords().length > 0 ? parameter('search') : undefined;
  const cursor = form === 'pages' ? parameter('cursor') : undefined;
  const given = { ...filter, search, cursor };
  const asking = useAnswer('search_calls', given);
  const arrivals = useArrivals(source.isLive && cursor === undefined ? filter : undefined, search ?? '');
  const listed = (page: AnswerTo<'search_calls'>): VNode | null => {
    const list = joined(page, arrivals);
    if (list.calls.length === 0 && search !== undefined) return null;
    if (list.calls.length === 0 && form === 'pages' && source.isLive && !cursor) return <Welcome answer={page} />;
    const question = asking.isStale ? '' : String(queryOf(given));
    return <Listed filter={filter} form={form} list={list} question={question} none={noCalls(page)} />;
  };
  return (
    <>
      <Answered asking={asking} isMain={form === 'pages'}>
        {listed}
      </Answered>
      {search !== undefined && source.isLive && source.about.with_bodies && (
        <BodySearch key={String(queryOf({ ...filter, search }))} given={{ ...filter, search }} />
      )}
    </>
  );
}

interface ListedProps extends Props {
  readonly list: Joined;
  /** Changes with the question that the list answers. */
  readonly question: string;
  readonly none: string;
}

function Listed({ filter, form, list, question, none }: ListedProps): VNode {
  const element = useRef<HTMLDivElement>(null);
  const [most, setMost] = useState(form === 'pages' ? PAGE_ROWS : BRIEF_ROWS);
  const { calls, older, waiting } = useSteady(
    { ...list, calls: list.calls.slice(0, most) },
    `${most} ${question}`,
    element,
  );
  const search = parameter('search');
  const title = !source.isLive ? 'Sample calls' : form === 'pages' || search ? 'Calls' : 'Latest calls';
  const all = <a href={hrefTo('calls', { ...filter, search })}>All calls</a>;
  const onlySome = 'This page holds some calls of each tool. mcp-spans serve shows them all.';
  const catchUp = (): void => {
    hold.set(undefined);
    element.current?.closest('.card')?.scrollIntoView();
  };
  const rows = form === 'feed' ? <CallFeed calls={calls} /> : <CallRows title={title} calls={calls} />;
  return (
    <Card title={title} aside={form !== 'pages' ? all : !source.isLive && onlySome}>
      <div class="waiting">
        {waiting > 0 && (
          <button onClick={catchUp}>
            {waiting < Math.min(most, MOST_ARRIVALS) ? counted(waiting, 'new call') : 'Many new calls'}
          </button>
        )}
      </div>
      <div ref={element}>{calls.length === 0 ? <Empty>{none}</Empty> : rows}</div>
      {form === 'pages' && (
        <div class="foot">
          {parameter('cursor') !== undefined && <a href={hrefNarrowed({})}>Newest calls</a>}
          {older && <a href={hrefWith(older)}>Older calls</a>}
          {most < list.calls.length && <button onClick={() => setMost(most + PAGE_ROWS)}>Show more</button>}
        </div>
      )}
    </Card>
  );
}
