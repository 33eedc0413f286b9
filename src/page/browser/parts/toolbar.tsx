import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { FILTERS } from '../../../report/queries/filters.js';
import type { GivenFilter } from '../../../report/view/context.js';
import { filters, go, hrefNarrowed, parameter } from '../address.js';
import { isTyping } from '../data/live.js';
import { source } from '../data/source.js';
import { FilterForm, type FilterName } from './filter-form.js';

const TYPING_MS = 150;

const PERIODS = {
  '': 'All time',
  '15m': 'Last 15 minutes',
  '1h': 'Last hour',
  '24h': 'Last 24 hours',
  '7d': 'Last 7 days',
  '30d': 'Last 30 days',
};
const OUTCOMES = { '': 'Any outcome', failed: 'Failed', empty: 'Empty', cancelled: 'Cancelled', ok: 'Answered' };

export function Toolbar({ takesFilters }: { takesFilters: boolean }): VNode {
  const [isAdding, setIsAdding] = useState(false);
  const adder = useRef<HTMLButtonElement>(null);
  const canFilter = source.isLive && takesFilters;
  const stopAdding = (): void => {
    setIsAdding(false);
    adder.current?.focus();
  };
  return (
    <div class="toolbar">
      <div class="controls" role="search">
        <Search />
        {canFilter && (
          <>
            <Choice label="Period" names={['since', 'until']} choices={PERIODS} />
            <Choice label="Outcome" names={['outcome']} choices={OUTCOMES} />
            <button ref={adder} aria-expanded={isAdding} onClick={() => setIsAdding(!isAdding)}>
              Filter…
            </button>
          </>
        )}
      </div>
      {canFilter && isAdding && <FilterForm onDone={stopAdding} />}
      <Chips fixed={source.about.bounds} own={canFilter ? filters() : {}} />
    </div>
  );
}

function Search(): VNode {
  const input = useRef<HTMLInputElement>(null);
  const typing = useRef<{ timer?: ReturnType<typeof setTimeout>; sent?: string }>({}).current;
  const search = parameter('search') ?? '';
  useLayoutEffect(() => {
    // What was typed since must not be replaced by what was typed before.
    if (input.current && search !== typing.sent) input.current.value = search;
    typing.sent = undefined;
  }, [search]);
  useLayoutEffect(() => {
    addEventListener('keydown', (event) => {
      if (event.key !== '/' || isTyping()) return;
      event.preventDefault();
      input.current?.select();
      input.current?.focus();
    });
  }, []);

  const send = (): void => {
    typing.sent = input.current?.value ?? '';
    // A search is one step for Back, however it was typed.
    go(hrefNarrowed({ search: typing.sent || null }), parameter('search') !== undefined && typing.sent !== '');
  };
  const onInput = (): void => {
    clearTimeout(typing.timer);
    typing.timer = setTimeout(send, TYPING_MS);
  };
  return (
    <input
      ref={input}
      type="search"
      aria-label="Search"
      aria-keyshortcuts="/"
      placeholder="Search for a tool, an error, an id…"
      spellcheck={false}
      onInput={onInput}
    />
  );
}

interface ChoiceProps {
  readonly label: string;
  /** A choice sets the first, and takes the others away. */
  readonly names: readonly [FilterName, ...FilterName[]];
  readonly choices: Readonly<Record<string, string>>;
}

function Choice({ label, names, choices }: ChoiceProps): VNode {
  const [name, ...others] = names;
  const given = filters();
  const value = given[name]?.join() ?? '';
  const isOther = !Object.hasOwn(choices, value) || others.some((other) => given[other]);
  const choose = (chosen: string): void =>
    go(hrefNarrowed({ ...Object.fromEntries(others.map((other) => [other, null])), [name]: chosen || null }));
  return (
    <select
      aria-label={label}
      value={isOther ? 'other' : value}
      onChange={({ currentTarget }) => choose(currentTarget.value)}
    >
      {Object.entries(choices).map(([own, text]) => (
        <option value={own}>{text}</option>
      ))}
      {isOther && <option value="other">As filtered</option>}
    </select>
  );
}

/** So that no one takes a part for the whole. */
function Chips({ fixed, own }: { fixed: GivenFilter; own: Record<string, string[]> }): VNode | null {
  const pairs = (filter: GivenFilter): (readonly [string, string])[] =>
    Object.entries(filter).flatMap(([name, values]) => [values].flat().map((value) => [name, String(value)] as const));
  const words = (name: string, value: string): VNode => (
    <span>
      {name} {FILTERS[name as FilterName].type !== 'flag' && <b>{value}</b>}
    </span>
  );
  if (pairs(fixed).length + pairs(own).length === 0) return null;
  return (
    <ul class="chips" aria-label="Filter">
      {pairs(fixed).map(([name, value]) => (
        <li class="fixed">
          {words(name, value)} <small>set by the command</small>
        </li>
      ))}
      {pairs(own).map(([name, value]) => (
        <li>
          {words(name, value)}
          <a
            href={hrefNarrowed({ [name]: own[name]?.filter((other) => other !== value) })}
            aria-label={`Remove the filter ${name} ${value}`}
          >
            ×
          </a>
        </li>
      ))}
    </ul>
  );
}
