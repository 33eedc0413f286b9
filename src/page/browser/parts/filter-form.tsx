import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { FILTERS } from '../../../report/queries/filters.js';
import type { Parameter } from '../../../report/queries/parameter.js';
import { filters, go, hrefNarrowed } from '../address.js';
import { useAnswer } from '../data/answers.js';

const MOST_SUGGESTIONS = 1_000;

export type FilterName = keyof typeof FILTERS;

/** Adds any of the commands' filters. */
export function FilterForm({ onDone }: { onDone: () => void }): VNode {
  const [name, setName] = useState<FilterName>('server');
  const [problem, setProblem] = useState('');
  const input = useRef<HTMLInputElement>(null);
  const known: Partial<Record<FilterName, readonly string[]>> = useAnswer('names', {}).answer?.names ?? {};
  const { type, description, choices, isRepeatable, parse }: Parameter = FILTERS[name];

  useLayoutEffect(() => input.current?.form?.querySelector('select')?.focus(), []);

  const add = (event: Event): void => {
    event.preventDefault();
    const value = input.current?.value.trim() ?? 'true';
    try {
      parse(value, name);
    } catch (error) {
      return setProblem((error as Error).message);
    }
    go(hrefNarrowed({ [name]: [...new Set([...((isRepeatable && filters()[name]) || []), value])] }));
    onDone();
  };
  const choose = (chosen: string): void => {
    setName(chosen as FilterName);
    setProblem('');
  };
  return (
    <form class="controls" onSubmit={add} onKeyDown={({ key }) => key === 'Escape' && onDone()}>
      <select aria-label="Filter by" value={name} onChange={({ currentTarget }) => choose(currentTarget.value)}>
        {Object.keys(FILTERS).map((own) => (
          <option value={own}>{own}</option>
        ))}
      </select>
      {type !== 'flag' && (
        <input
          key={name}
          ref={input}
          aria-label="Value"
          aria-describedby="hint"
          list="values"
          autocomplete="off"
          required
        />
      )}
      <datalist id="values">
        {(choices ?? known[name] ?? []).slice(0, MOST_SUGGESTIONS).map((value) => (
          <option value={value} />
        ))}
      </datalist>
      <button>Add</button>
      <small id="hint" role="status" class={problem && 'poor'}>
        {problem || description}
      </small>
    </form>
  );
}
