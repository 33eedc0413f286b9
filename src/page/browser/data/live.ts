import type { About, News } from '../../contract.js';
import { address, filters, queryOf, type Given } from '../address.js';
import { Cell } from '../cell.js';
import { changes, hold, Refusal, type Source } from './source.js';

const RETRY_MS = 1_000;
/** An age such as `15m` covers other calls as time passes. */
const AGEING_MS = 30_000;
const TOKEN_KEY = 'token';

/** `locked` if the server does not take our token. */
export const connection = new Cell<'open' | 'lost' | 'locked'>('open');

const isVisible = new Cell(!document.hidden);
let token = '';
let latest: News | undefined;

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

async function get(name: string, given: URLSearchParams, signal?: AbortSignal): Promise<unknown> {
  const response = await fetch(`/api/${name}?${given}`, { headers: { authorization: `Bearer ${token}` }, signal });
  const answer: unknown = await response.json();
  if (response.ok) return answer;
  if (response.status === 401) connection.set('locked');
  throw new Refusal((answer as { error: string }).error);
}

const tokenInBar = (): string | undefined => /^#([\w-]+)$/.exec(location.hash)?.[1];

/** A browser that is set to keep no site data throws. */
function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

/** Undefined if the server does not take the token. */
export async function openLive(): Promise<Source | undefined> {
  // Storage belongs to this port alone, as a cookie would not. It lets a reload or a new tab do without the fragment.
  token = tokenInBar() ?? storage()?.getItem(TOKEN_KEY) ?? '';
  if (tokenInBar()) history.replaceState(null, '', '#/');
  // The server has started anew, and its address was opened here or in another tab.
  addEventListener('hashchange', () => tokenInBar() && location.reload());
  addEventListener('storage', () => location.reload());

  const about = await get('about', queryOf({})).catch(() => undefined);
  if (!about) return undefined;
  storage()?.setItem(TOKEN_KEY, token);
  latest = (await get('news', queryOf({}))) as News;
  watchForChanges();
  return { about: about as About, isLive: true, notes: [], ask: get };
}

function watchForChanges(): void {
  const noteSelection = (): void => {
    if (hold.value !== 'paused') hold.set(String(getSelection()) && !isTyping() ? 'selecting' : undefined);
  };
  const change = (): void => changes.set(changes.value + 1);
  // A selection that goes with its elements raises no event.
  address.watch(() => requestAnimationFrame(noteSelection));
  document.addEventListener('visibilitychange', () => isVisible.set(!document.hidden));
  document.addEventListener('selectionchange', noteSelection);
  setInterval(() => isVisible.value && (filters().since ?? filters().until) && change(), AGEING_MS);
  void followNews(undefined, new AbortController().signal, (news) => {
    latest = news;
    change();
  });
}

export const isTyping = (): boolean => document.activeElement?.matches('input, select') === true;

/** Calls `take` on each change, with the calls that came in if there is a filter for them, until the signal aborts. */
export async function followNews(
  filter: Given | undefined,
  signal: AbortSignal,
  take: (news: News) => void,
): Promise<void> {
  for (let seen = latest; connection.value !== 'locked';) {
    // A browser has six connections to a server, which tabs in the background must not use up.
    await isVisible.until(Boolean, signal);
    const hidden = new AbortController();
    const stopWatching = isVisible.watch(() => hidden.abort());
    const ended = AbortSignal.any([signal, hidden.signal]);
    try {
      // After a loss, an answer at once says that the server is back.
      const given = { ...filter, seen: connection.value === 'open' ? seen?.version : null };
      seen = (await get('news', queryOf({ ...given, after: filter && seen?.arrived }), ended)) as News;
      connection.set('open');
      take(seen);
    } catch (error) {
      if (signal.aborted || error instanceof Refusal) return;
      if (ended.aborted) continue;
      connection.set('lost');
      await sleep(RETRY_MS);
    } finally {
      stopWatching();
    }
  }
}
