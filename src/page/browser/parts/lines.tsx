import { Fragment, type VNode } from 'preact';
import { count, counted, duration } from '../../../report/format.js';
import { clockTime, type Excerpt, type Line } from '../../../report/view/call-words.js';
import * as say from '../../../report/view/sentences.js';
import { hrefOfCall } from '../address.js';
import { Ending } from './call-rows.js';

/** The calls of a session, oldest first. `current` is a span id. */
export function Lines({ lines, current }: { lines: readonly Line[]; current?: string }): VNode {
  const hasServers = new Set(lines.map(({ server }) => server)).size > 1;
  return (
    <ol class="lines">
      {lines.map((line) => (
        <Fragment key={line.span_id}>
          {line.pause_ms >= say.SHORTEST_PAUSE_MS && <li class="pause">{say.pauseInWords(line.pause_ms)}</li>}
          <li class={line.tone}>
            <a href={hrefOfCall(line.span_id)} aria-current={line.span_id === current || undefined}>
              <time dateTime={line.time}>{clockTime(line.time)}</time>
              <span class="what">
                <b>{line.tool}</b> {hasServers && <small>{line.server} </small>}
                <Ending tone={line.tone}>{line.ending}</Ending>
              </span>
              <small>{duration(line.duration_ms)}</small>
              {line.arguments !== null && <code>{line.arguments}</code>}
              {line.trouble && <span class="trouble">{line.trouble}</span>}
            </a>
          </li>
        </Fragment>
      ))}
    </ol>
  );
}

export function partInWords({ lines, earlier, total }: Pick<Excerpt, 'lines' | 'earlier' | 'total'>): string {
  const part = lines.length < total ? `Calls ${count(earlier + 1)} to ${count(earlier + lines.length)} of ` : '';
  return `${part}${counted(total, 'call')}`;
}

/** The command that prints all of it. */
export function commandFor({ kind, id }: Excerpt): string {
  return `mcp-spans ${kind === 'caller' ? 'calls <source> --caller' : 'session <source>'} ${id}`;
}
