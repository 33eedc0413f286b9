import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { ShownCall } from '../../../report/analysis/lookup.js';
import { factsOf, toneOf, type Excerpt } from '../../../report/view/call-words.js';
import { go, hrefTo, hrefWith } from '../address.js';
import { useAnswer } from '../data/answers.js';
import { source } from '../data/source.js';
import { Body } from './body.js';
import { Ending } from './call-rows.js';
import { Answered, Prose } from './card.js';
import { commandFor, Lines, partInWords } from './lines.js';
import { CallLink, FilterLink, SessionLink, ToolLink } from './links.js';

const MISSING_BODIES = {
  withheld: 'Arguments and results are left out, by --no-bodies.',
  gone: 'Its arguments and result are no longer in the source.',
};
const KINDS = { session: 'Its session', trace: 'Its trace', caller: 'Its caller' };

/** One call, over whatever view it was opened from, and whatever that view's filter. */
export function CallPanel({ id }: { id: string }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const asking = useAnswer('show', { id });
  const excerpt = useAnswer('surroundings', { id: asking.isStale ? id : (asking.answer?.span_id ?? id) }).answer
    ?.excerpt;
  const close = (): void => go(hrefWith({ call: null }));
  useLayoutEffect(() => {
    const { current } = dialog;
    current?.showModal();
    // Closing gives the focus back.
    return () => current?.close();
  }, []);
  useLayoutEffect(() => dialog.current?.scrollTo(0, 0), [id]);

  const call = asking.answer;
  return (
    // The backdrop is the only part of the dialog that its content does not cover.
    <dialog
      ref={dialog}
      aria-label="Call"
      onCancel={close}
      onClick={({ target }) => target === dialog.current && close()}
    >
      <div class="panel">
        <div class="heading">
          <h2>{call ? <ToolLink name={call} /> : 'Call'}</h2>
          <button autofocus onClick={close}>
            Close
          </button>
        </div>
        <Answered asking={asking}>{(answer) => <Call call={answer} />}</Answered>
        {asking.refusal !== undefined && !source.isLive && <code>{`mcp-spans show <source> ${id}`}</code>}
        {excerpt && <Around excerpt={excerpt} current={call?.span_id ?? id} />}
      </div>
    </dialog>
  );
}

function Call({ call }: { call: ShownCall }): VNode {
  const { Tool: _, Outcome: outcome, Trouble: trouble, ...facts } = factsOf(call);
  const traceHref = source.about.trace_url?.join(encodeURIComponent(call.trace_id));
  const linked = (title: string, text: string): ComponentChildren => {
    if (title === 'Span') return <CallLink id={text} />;
    if (title === 'Session' || title === 'Conversation') return <SessionLink id={text} />;
    if (!['Server', 'Client', 'Caller', 'Release'].includes(title)) return text;
    return (
      <FilterLink view="calls" filter={{ [title.toLowerCase()]: text }}>
        {text}
      </FilterLink>
    );
  };
  const shown = Object.entries({ ...facts, Records: call.record_ids.join(', ') }).filter(([, value]) => value);
  return (
    <>
      <p class={`verdict ${toneOf(call)}`}>
        <Ending tone={toneOf(call)}>{String(outcome)}</Ending> {trouble}
      </p>
      {call.advice !== null && (
        <p class="advice">
          <Prose text={call.advice} />
        </p>
      )}
      <dl class="facts">
        {shown.map(([title, value]) => (
          <div key={title} class={String(value).length > 24 ? 'long' : undefined}>
            <dt>{title === 'Time' ? 'Time (UTC)' : title}</dt>
            <dd>{linked(title, String(value))}</dd>
          </div>
        ))}
      </dl>
      {traceHref && (
        <p>
          <a href={traceHref} target="_blank" rel="noreferrer">
            Open its trace
          </a>
        </p>
      )}
      {call.missing_bodies ? (
        <p class="empty">{MISSING_BODIES[call.missing_bodies]}</p>
      ) : (
        <div class="bodies">
          <Body title="Arguments" value={call.arguments} isCut={call.arguments_truncated} />
          <Body title="Result" value={call.result} isCut={call.result_truncated} />
        </div>
      )}
      {call.other_matches.length > 0 && (
        <p>Older calls that this id also names: {call.other_matches.map((other) => [<CallLink id={other} />, ' '])}</p>
      )}
    </>
  );
}

function Around({ excerpt, current }: { excerpt: Excerpt; current: string }): VNode {
  const { kind, id, lines, total } = excerpt;
  const whole = kind === 'caller' ? hrefTo('calls', { caller: id }) : hrefTo('session', { id, around: current });
  return (
    <section>
      <div class="heading">
        <h3>{KINDS[kind]}</h3>
        <div class="aside">{source.isLive ? <a href={whole}>{partInWords(excerpt)}</a> : partInWords(excerpt)}</div>
      </div>
      <Lines lines={lines} current={current} />
      {!source.isLive && lines.length < total && (
        <small>
          In full: <code>{commandFor(excerpt)}</code>
        </small>
      )}
    </section>
  );
}
