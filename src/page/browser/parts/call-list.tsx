import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { count, counted } from '../../../report/format.js';
import type { AnswerTo } from '../../../report/queries/questions.js';
import type { BodyMatches } from '../../../report/queries/search.js';
import { noCalls } from '../../../report/view/sentences.js';
import { hrefNarrowed, hrefTo, hrefWith, parameter, queryOf, searchWords, type Given } from '../address.js';
import { useAnswer } from '../data/answers.js';
import { merged, MOST_ARRIVALS, useArrivals, useSteady } from '../data/arrivals.js';
import { hold, source } from '../data/source.js';
import { CallFeed, CallRows } from './call-rows.js';
import { Answered, Card, Empty } from './card.js';

const ROWS = { feed: 10, brief: 10, saved: 100 };
/** A search of bodies stops to ask after so many answers, which take some seconds. */
const BODY_ROUNDS = 10;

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
  const version = asking.isStale ? '' : String(queryOf(given));
  return (
    <>
      <Answered asking={asking} isMain={form === 'pages'}>
        {(page) => <Listed filter={filter} form={form} page={page} arrivals={arrivals} version={version} />}
      </Answered>
      {search !== undefined && source.isLive && source.about.with_bodies && (
        <BodySearch key={String(queryOf({ ...filter, search }))} given={{ ...filter, search }} />
      )}
    </>
  );
}

interface ListedProps extends Props {
  readonly page: AnswerTo<'search_calls'>;
  readonly arrivals: AnswerTo<'search_calls'>['calls'];
  /** Changes with the question that `page` answers. */
  readonly version: string;
}

function Listed({ filter, form, page, arrivals, version }: ListedProps): VNode | null {
  const element = useRef<HTMLDivElement>(null);
  const [savedRows, setSavedRows] = useState(ROWS.saved);
  const { calls, older, waiting } = useSteady(joined(page, arrivals), version, element);
  if (calls.length === 0 && searchWords().length > 0) return null;

  const title = !source.isLive ? 'Sample calls' : form === 'pages' || parameter('search') ? 'Calls' : 'Latest calls';
  const shown = calls.slice(0, form !== 'pages' ? ROWS[form] : source.isLive ? Infinity : savedRows);
  const all = <a href={hrefTo('calls', { ...filter, search: parameter('search') })}>All calls</a>;
  const onlySome = 'This page holds some calls of each tool. mcp-spans serve shows them all.';
  const catchUp = ({ currentTarget }: MouseEvent): void => {
    (currentTarget as HTMLElement).blur();
    hold.set(undefined);
    scrollTo(0, 0);
  };
  return (
    <Card title={title} aside={form !== 'pages' ? all : !source.isLive && onlySome}>
      <div class="waiting">
        {waiting > 0 && form === 'pages' && (
          <button onClick={catchUp}>{waiting < MOST_ARRIVALS ? counted(waiting, 'new call') : 'Many new calls'}</button>
        )}
      </div>
      <div ref={element}>
        {shown.length === 0 ? (
          <Empty>{noCalls(page)}</Empty>
        ) : form === 'feed' ? (
          <CallFeed calls={shown} />
        ) : (
          <CallRows title={title} calls={shown} />
        )}
      </div>
      {form === 'pages' && (
        <div class="foot">
          {parameter('cursor') !== undefined && <a href={hrefNarrowed({})}>Newest calls</a>}
          {older && <a href={hrefWith(older)}>Older calls</a>}
          {shown.length < calls.length && (
            <button onClick={() => setSavedRows(savedRows + ROWS.saved)}>Show more</button>
          )}
        </div>
      )}
    </Card>
  );
}

/** `older` changes the address to that of the next page. */
function joined(
  page: ListedProps['page'],
  arrivals: ListedProps['arrivals'],
): Pick<ListedProps['page'], 'calls'> & { older?: Given } {
  const calls = merged(arrivals, page.calls);
  const oldest = arrivals.at(-1);
  // More calls may have come in since the page was asked for than are kept of them, and a list must have no gap.
  if (oldest && arrivals.length === MOST_ARRIVALS && calls.length === arrivals.length + page.calls.length) {
    return {
      calls: arrivals,
      older: { until: new Date(Date.parse(oldest.time) + oldest.duration_ms + 1).toISOString() },
    };
  }
  return { calls, older: page.next_cursor === null ? undefined : { cursor: page.next_cursor } };
}

/** Bodies are in files, so they are searched a part at a time, from the newest back. */
function BodySearch({ given }: { given: Given }): VNode | null {
  const [found, setFound] = useState<BodyMatches>();
  const [isSearching, setIsSearching] = useState(true);
  useLayoutEffect(() => {
    if (!isSearching) return undefined;
    const left = new AbortController();
    const search = async (): Promise<void> => {
      let all = found;
      const enough = (all?.calls.length ?? 0) + ROWS.brief;
      for (
        let round = 0;
        round < BODY_ROUNDS && all?.next_cursor !== null && (all?.calls.length ?? 0) < enough;
        round++
      ) {
        const part = (await source.ask(
          'search_bodies',
          queryOf({ ...given, cursor: all?.next_cursor }),
          left.signal,
        )) as BodyMatches;
        setFound((all = { ...part, calls: [...(all?.calls ?? []), ...part.calls] }));
      }
    };
    // The list of calls tells of a filter that is refused, and the header of a server that is gone.
    void search()
      .catch(() => {})
      .then(() => setIsSearching(false));
    return () => left.abort();
  }, [isSearching]);

  if (!found) return isSearching ? <p class="loading">Searching arguments and results…</p> : null;
  if (found.calls.length === 0 && found.unsearched === 0) return null;
  const title = 'In arguments and results';
  return (
    <Card title={title}>
      {found.calls.length > 0 && <CallRows title={title} calls={found.calls} />}
      {found.unsearched > 0 && (
        <div class="foot">
          <button aria-disabled={isSearching} onClick={() => setIsSearching(true)}>
            {isSearching ? 'Searching…' : 'Search further back'}
          </button>
          <small>The bodies of {count(found.unsearched)} older calls have not been searched yet.</small>
        </div>
      )}
    </Card>
  );
}
