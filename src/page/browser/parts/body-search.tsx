import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { count } from '../../../report/format.js';
import type { BodyMatches } from '../../../report/queries/search.js';
import { queryOf, type Given } from '../address.js';
import { source } from '../data/source.js';
import { CallRows } from './call-rows.js';
import { Card } from './card.js';

/** It stops to ask when it has found so many more, or after so many answers, which take some seconds. */
const ENOUGH = { calls: 10, answers: 10 };
const TITLE = 'In arguments and results';

/** Bodies are in files, so they are searched a part at a time, from the newest back. */
export function BodySearch({ given }: { given: Given }): VNode | null {
  const [found, setFound] = useState<BodyMatches>();
  const [isSearching, setIsSearching] = useState(true);
  useLayoutEffect(() => {
    if (!isSearching) return undefined;
    const left = new AbortController();
    const search = async (): Promise<void> => {
      let { calls = [], next_cursor: cursor } = found ?? {};
      const wanted = calls.length + ENOUGH.calls;
      for (let answers = 0; answers < ENOUGH.answers && cursor !== null && calls.length < wanted; answers++) {
        const part = (await source.ask('search_bodies', queryOf({ ...given, cursor }), left.signal)) as BodyMatches;
        [calls, cursor] = [[...calls, ...part.calls], part.next_cursor];
        setFound({ ...part, calls });
      }
    };
    // The list of calls tells of a filter that is refused, and the header of a server that is gone.
    const stop = (): void => setIsSearching(false);
    search().then(stop, stop);
    return () => left.abort();
  }, [isSearching]);

  if (!found) return isSearching ? <p class="loading">Searching arguments and results…</p> : null;
  if (found.calls.length === 0 && found.unsearched === 0) return null;
  return (
    <Card title={TITLE}>
      {found.calls.length > 0 && <CallRows title={TITLE} calls={found.calls} />}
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
