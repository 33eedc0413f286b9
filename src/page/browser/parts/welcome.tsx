import type { VNode } from 'preact';
import { isFiltered, type Context } from '../../../report/view/context.js';
import { source } from '../data/source.js';

/** Of an answer with no calls in it. */
export function isAwaitingCalls(answer: Context): boolean {
  return source.isLive && (!isFiltered(answer) || answer.input.spans === 0);
}

export function Welcome(): VNode {
  return (
    <section class="card welcome">
      <h2>Waiting for the first call</h2>
      <p>
        This page follows <code>{source.about.sources.join(', ')}</code>. Each call shows here as it ends.
      </p>
      <ol>
        <li>
          Trace the servers of your MCP clients: <code>mcp-spans setup</code>
        </li>
        <li>Restart the client, and ask it for something that takes a tool.</li>
        <li>
          If nothing comes, find out why: <code>mcp-spans doctor</code>
        </li>
      </ol>
      <p>
        To trace one server, start it with <code>{'mcp-spans wrap --dir <folder> -- <command>'}</code>.
      </p>
    </section>
  );
}

export function Locked(): VNode {
  return (
    <main>
      <section class="card welcome">
        <h1>This page needs its token</h1>
        <p>
          Open the whole address that <code>mcp-spans serve</code> printed, with the part after <code>#</code>. It is
          new each time the command starts, and keeps other users of this machine from reading your calls.
        </p>
      </section>
    </main>
  );
}
