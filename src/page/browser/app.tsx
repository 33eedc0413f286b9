import type { FunctionComponent, VNode } from 'preact';
import { useEffect, useErrorBoundary } from 'preact/hooks';
import { address, hrefTo, parameter, searchWords, type View } from './address.js';
import { useCell } from './cell.js';
import { connection } from './data/live.js';
import { hold, source } from './data/source.js';
import { useAddress } from './history.js';
import { CallPanel } from './parts/call-panel.js';
import { Notice } from './parts/card.js';
import { Toolbar } from './parts/toolbar.js';
import { Calls } from './views/calls.js';
import { Overview } from './views/overview.js';
import { Releases } from './views/releases.js';
import { Servers } from './views/servers.js';
import { Session, Sessions } from './views/sessions.js';
import { Tool, Tools } from './views/tools.js';

/** A view of one thing belongs to the tab of its list. */
const VIEWS: Record<View, { title: string; Content: FunctionComponent; tab?: View }> = {
  '': { title: 'Overview', Content: Overview },
  calls: { title: 'Calls', Content: Calls },
  sessions: { title: 'Sessions', Content: Sessions },
  session: { title: 'Session', Content: Session, tab: 'sessions' },
  tools: { title: 'Tools', Content: Tools },
  tool: { title: 'Tool', Content: Tool, tab: 'tools' },
  servers: { title: 'Servers', Content: Servers },
  releases: { title: 'Releases', Content: Releases },
};

export function App(): VNode {
  useAddress();
  const view = (Object.hasOwn(VIEWS, address.value.view) ? address.value.view : '') as View;
  const { title, Content, tab = view } = VIEWS[view];
  const [subject, call, search] = [parameter('name') ?? parameter('id'), parameter('call'), parameter('search')];
  useEffect(() => {
    document.title = `${subject ?? title} · mcp-spans`;
  }, [subject, title]);

  const tabs = (Object.keys(VIEWS) as View[]).filter((name) => VIEWS[name].tab === undefined);
  return (
    <>
      <header class="top">
        <div class="bar">
          <h1>
            <Logo /> mcp-spans
          </h1>
          <nav aria-label="Views">
            {tabs.map((name) => (
              <a href={hrefTo(name, { search })} aria-current={name === tab ? 'page' : undefined}>
                {VIEWS[name].title}
              </a>
            ))}
          </nav>
          {source.isLive ? <LiveStatus /> : <span class="status">Saved report</span>}
        </div>
      </header>
      <main>
        <Toolbar takesFilters={view !== 'session'} />
        <Contained key={`${view} ${subject}`} Content={Content} />
        {searchWords().length > 0 && <p class="nothing">Nothing in this view has “{search}”.</p>}
      </main>
      {call !== undefined && <CallPanel id={call} />}
    </>
  );
}

function Contained({ Content }: { Content: FunctionComponent }): VNode {
  const [error] = useErrorBoundary(reportError) as [unknown, unknown];
  return error ? <Notice>This view could not be drawn. The browser's console says why.</Notice> : <Content />;
}

const STATES = {
  open: 'Live',
  paused: 'Paused',
  selecting: 'Held for your selection',
  lost: 'The server does not answer',
  locked: 'Open the new address of mcp-spans serve',
};

function LiveStatus(): VNode {
  const [link, held] = [useCell(connection), useCell(hold)];
  const state = link === 'open' ? (held ?? link) : link;
  const isPaused = held === 'paused';
  return (
    <div class="status">
      <span role="status" class={`state ${state}`} title={source.about.sources.map(({ name }) => name).join(', ')}>
        {STATES[state]}
      </span>
      <button onClick={() => hold.set(isPaused ? undefined : 'paused')}>{isPaused ? 'Resume' : 'Pause'}</button>
    </div>
  );
}

function Logo(): VNode {
  return (
    <svg viewBox="0 0 16 16" aria-hidden="true">
      <path d="M2 3h9M5 8h9M4 13h5" />
    </svg>
  );
}
