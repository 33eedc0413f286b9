import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { count } from '../../../report/format.js';
import { hasWords } from '../../../report/view/call-words.js';
import type { Column, Table } from '../../../report/view/tables.js';
import { go, searchWords } from '../address.js';
import { Card } from './card.js';

const USUAL_ROWS = 10;
const MORE_ROWS = 200;
/** Longer text wraps. */
const LONGEST_LABEL = 32;

interface Order {
  readonly title: string;
  readonly sign: 1 | -1;
}

export interface Look<Row> {
  /** The same for a row from one answer to the next, so that it keeps its elements and the focus. */
  readonly keyOf: (row: Row) => unknown;
  /** By column title. Shown in place of the cell's text, unless false. */
  readonly cells?: Readonly<Record<string, (row: Row) => ComponentChildren>>;
  /** Where a click anywhere in the row leads. The row has a link to there too. */
  readonly hrefOf?: (row: Row) => string;
}

interface TableCardProps<Row> extends Look<Row> {
  readonly table: Table<Row>;
  readonly most?: number;
  /** What a search reads beside the cells. */
  readonly wordsOf?: (row: Row) => readonly unknown[];
  readonly legend?: string;
}

/** By the tables' titles, so that a view is as it was left. */
const choices = new Map<string, { readonly order?: Order; readonly most?: number }>();

/** Searches and sorts all the rows, and then shows the first. With none, there is no card. */
export function TableCard<Row>({
  table,
  most = USUAL_ROWS,
  wordsOf,
  legend,
  ...look
}: TableCardProps<Row>): VNode | null {
  const { title, columns } = table;
  const [chosen, setChosen] = useState(choices.get(title) ?? {});
  const choose = (change: typeof chosen): void =>
    setChosen(choices.set(title, { ...chosen, ...change }).get(title) ?? {});

  const words = searchWords();
  const isFound = (row: Row): boolean =>
    hasWords([...columns.map(({ text }) => text(row)), ...(wordsOf?.(row) ?? [])], words);
  const found = words.length > 0 ? table.rows.filter(isFound) : table.rows;
  if (found.length === 0) return null;
  const rows = sorted(found, columns, chosen.order).slice(0, Math.max(most, chosen.most ?? 0));
  const left = found.length - rows.length;
  const aside = found.length < table.rows.length && `${count(found.length)} of ${count(table.rows.length)}`;
  return (
    <Card title={title} aside={aside}>
      <Rows {...look} table={{ ...table, rows }} order={chosen.order} onSort={(order) => choose({ order })} />
      {(left > 0 || legend) && (
        <div class="foot">
          {left > 0 && (
            <button onClick={() => choose({ most: rows.length + MORE_ROWS })}>
              {left > MORE_ROWS ? `Show ${MORE_ROWS} more of ${count(left)}` : `Show ${left} more`}
            </button>
          )}
          {legend && <small>{legend}</small>}
        </div>
      )}
    </Card>
  );
}

function sorted<Row>(rows: readonly Row[], columns: readonly Column<Row>[], order?: Order): readonly Row[] {
  const column = columns.find(({ title }) => title === order?.title);
  if (!column || !order) return rows;
  const { value, text } = column;
  return rows.toSorted((rowA, rowB) => {
    if (!value) return order.sign * text(rowA).localeCompare(text(rowB), 'en', { numeric: true });
    const [a, b] = [value(rowA), value(rowB)];
    // Cells with no value go last in both directions.
    return a === null || b === null ? Number(a === null) - Number(b === null) : order.sign * (a - b);
  });
}

interface RowsProps<Row> extends Look<Row> {
  readonly table: Table<Row>;
  readonly class?: string;
  readonly order?: Order;
  readonly onSort?: (order: Order) => void;
}

export function Rows<Row>({ table, keyOf, cells, hrefOf, order, onSort, class: kind }: RowsProps<Row>): VNode {
  const frame = useStacking();
  const header = ({ title, value }: Column<Row>): VNode => {
    const sign = order?.title === title ? order.sign : undefined;
    const next = sign === 1 || (sign === undefined && value) ? -1 : 1;
    return (
      <th scope="col" class={value && 'number'} aria-sort={sign && (sign > 0 ? 'ascending' : 'descending')}>
        {onSort ? <button onClick={() => onSort({ title, sign: next })}>{title}</button> : title}
      </th>
    );
  };
  const cell = (row: Row, { title, text, value }: Column<Row>, index: number): VNode => {
    const own = text(row);
    const shape = value ? 'number' : own.length > LONGEST_LABEL ? 'words' : 'label';
    const props = { class: /^(?:-|0%?|)$/.test(own) ? `${shape} nil` : shape, 'data-title': title };
    const content = cells?.[title]?.(row) || own;
    return index === 0 ? (
      <th scope="row" {...props}>
        {content}
      </th>
    ) : (
      <td {...props}>{content}</td>
    );
  };
  const open = (row: Row, { target }: MouseEvent): void => {
    if (hrefOf && !(target as Element).closest('a') && !String(getSelection())) go(hrefOf(row));
  };
  return (
    <div ref={frame} class="rows">
      <table class={kind} aria-label={table.title}>
        <thead class={onSort && 'sorts'}>
          <tr>{table.columns.map(header)}</tr>
        </thead>
        <tbody class={hrefOf && 'opens'}>
          {table.rows.map((row) => (
            <tr key={JSON.stringify(keyOf(row))} onClick={(event) => open(row, event)}>
              {table.columns.map((column, index) => cell(row, column, index))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Where its columns do not fit, a table is marked `stacked`, so that no name is scrolled away and no figure is cut. */
function useStacking(): RefObject<HTMLDivElement | null> {
  const frame = useRef<HTMLDivElement>(null);
  const neededPx = useRef(0);
  const fit = (): void => {
    const own = frame.current;
    if (!own || own.clientWidth < neededPx.current) return own?.classList.add('stacked');
    own.classList.remove('stacked');
    const { clientWidth } = own.firstElementChild as HTMLTableElement;
    neededPx.current = clientWidth > own.clientWidth ? clientWidth : 0;
    own.classList.toggle('stacked', neededPx.current > 0);
  };
  useLayoutEffect(fit);
  useLayoutEffect(() => {
    addEventListener('resize', fit);
    return () => removeEventListener('resize', fit);
  }, []);
  return frame;
}
