import type { VNode } from 'preact';
import { counted } from '../../../report/format.js';
import type { Context } from '../../../report/view/context.js';
import type { Followed } from '../../contract.js';
import { filters, hrefNarrowed } from '../address.js';
import { source } from '../data/source.js';

const folderSteps = (setup: string, folder: string): VNode => (
  <>
    <ol>
      <li>
        Trace the servers of your MCP clients: <code>{setup}</code>
      </li>
      <li>Restart the client, and ask it for something that takes a tool.</li>
      <li>
        If nothing comes, find out why: <code>mcp-spans doctor</code>
      </li>
    </ol>
    <p>
      To trace one server, start it with <code>{`mcp-spans wrap --dir ${folder} -- <command>`}</code>.
    </p>
  </>
);

/** How calls get into each kind of source, given its name as a word of a command. */
const WAYS_IN: Record<Followed['kind'], (word: string) => VNode> = {
  own_folder: (folder) => folderSteps('mcp-spans setup', folder),
  folder: (folder) => folderSteps(`mcp-spans setup --dir ${folder}`, folder),
  backend: () => (
    <ol>
      <li>
        Send spans to its OTLP receiver, which is not the address above:{' '}
        <code>{'mcp-spans setup --endpoint http://<host>:4318'}</code>
      </li>
      <li>Restart the client, and ask it for something that takes a tool. Tempo may take half a minute to show it.</li>
      <li>
        If nothing comes, find out why: <code>mcp-spans doctor</code>
      </li>
    </ol>
  ),
  file: () => <p>Only calls that are added to this file will show. To see those of other files, name their folder.</p>,
  stdin: () => <p>Standard input has ended, so no more will come from it.</p>,
};

/** For a live answer with no calls in it: says what hides them, or how they get here. */
export function Welcome({ answer }: { answer: Context }): VNode {
  const { sources, bounds } = source.about;
  const { spans } = answer.input;
  const [own, fixed] = [Object.keys(filters()), Object.keys(bounds)];
  const boundsNote = fixed.length > 0 && (
    <p>
      To see calls outside the filters that the command set, start <code>mcp-spans serve</code> without{' '}
      <code>{fixed.map((name) => `--${name.replaceAll('_', '-')}`).join(' ')}</code>.
    </p>
  );
  if (own.length > 0 && spans > 0) {
    const isPeriod = own.every((name) => name === 'since' || name === 'until');
    return (
      <section class="card welcome">
        <h2>{isPeriod ? 'No calls in this period' : 'No calls match the filters'}</h2>
        <p>
          <a href={hrefNarrowed(Object.fromEntries(own.map((name) => [name, null])))}>
            {isPeriod ? 'Show all time' : 'Remove the filters'}
          </a>
        </p>
        {boundsNote}
      </section>
    );
  }
  const kinds = new Map(sources.map(({ kind, name }) => [kind, /^[\w/\\:.-]+$/.test(name) ? name : `"${name}"`]));
  return (
    <section class="card welcome">
      <h2>{fixed.length > 0 ? "No calls within the command's filters yet" : 'No calls yet'}</h2>
      <p>
        This page follows <code>{sources.map(({ name }) => name).join(', ')}</code>.
        {spans > 0 && fixed.length === 0 && ` It has read ${counted(spans, 'span')}, but no tool call.`}
      </p>
      {boundsNote}
      {(spans === 0 || fixed.length === 0) && [...kinds].map(([kind, word]) => WAYS_IN[kind](word))}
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
