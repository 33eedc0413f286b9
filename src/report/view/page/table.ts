import * as say from '../sentences.js';
import type { Column, Table } from '../tables.js';
import { card, markup, type Content, type Markup } from './markup.js';

/** Longer text wraps. */
const LONGEST_LABEL = 32;
const MOST_ROWS = 10;

export interface Decoration<Row> {
  /** By column title. Shown in place of the cell's text, unless false. */
  readonly cells?: Readonly<Record<string, (row: Row) => Content>>;
  readonly attributes?: (row: Row) => Markup;
  /** What the filter box searches. Without it, the table is not filtered. */
  readonly words?: (row: Row) => readonly (string | null)[];
  readonly legend?: string;
  readonly mostRows?: number;
}

export function tableCard<Row>(table: Table<Row>, decoration?: Decoration<Row>): Markup | false {
  return table.rows.length > 0 && card(table.title, tableMarkup(table, decoration));
}

export function tableMarkup<Row>(table: Table<Row>, decoration: Decoration<Row> = {}): Markup {
  const { title, columns } = table;
  const { cells, attributes, words, legend, mostRows = MOST_ROWS } = decoration;
  const [rows, omitted] = [table.rows.slice(0, mostRows), table.rows.length - mostRows];
  const headers = columns.map(
    (column) =>
      markup`<th scope="col" class="${column.value ? 'number' : 'name'}"><button>${column.title}</button></th>`,
  );
  const body = rows.map((row) => {
    const searched = words ? markup` data-words="${words(row).join(' ')}"` : false;
    const content = columns.map((column) => cell(column, row, cells?.[column.title]?.(row)));
    return markup`<tr${attributes?.(row) ?? false}${searched}>${content}</tr>\n`;
  });
  const footer = [omitted > 0 && say.omittedSentence(omitted), legend].filter(Boolean).join(' ');
  return markup`<div class="scroller"><table aria-label="${title}">
<thead><tr>${headers}</tr></thead><tbody>${body}</tbody></table></div>${footer !== '' && markup`<small>${footer}</small>`}`;
}

function cell<Row>(column: Column<Row>, row: Row, decorated: Content | undefined): Markup {
  const text = column.text(row);
  const content = decorated || text;
  if (column.value) return markup`<td class="number" data-value="${column.value(row) ?? ''}">${content}</td>`;
  return text.length > LONGEST_LABEL ? markup`<td class="words">${content}</td>` : markup`<td>${content}</td>`;
}
