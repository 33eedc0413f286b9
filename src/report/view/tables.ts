import type { ClientReport, Report } from '../report.js';
import type { ToolReport } from '../tools.js';
import type { Transition } from '../transitions.js';
import { bytes, count, duration, percent } from './format.js';

/** The report's tables, described once for the terminal and the page. */
export interface Column<Row> {
  readonly title: string;
  readonly text: (row: Row) => string;
  /** Present on numeric columns, which are aligned right and sorted by it. */
  readonly value?: (row: Row) => number | null;
}

export interface Table<Row> {
  readonly title: string;
  readonly columns: readonly Column<Row>[];
  readonly rows: readonly Row[];
  /** Rows left out for length; `--json` has them all. */
  readonly omitted: number;
}

const LONGEST_SIDE_TABLE = 10;

export function numeric<Row>(
  title: string,
  value: (row: Row) => number | null,
  format: (value: number | null) => string,
): Column<Row> {
  return { title, value, text: (row) => format(value(row)) };
}

export const HEALTH_COLUMN = numeric<ToolReport>('Health', (tool) => tool.health, count);
const NAME_COLUMN: Column<ToolReport> = { title: 'Tool', text: ({ tool }) => tool };

export function toolTable({ tools }: Report): Table<ToolReport> {
  const columns: Column<ToolReport>[] = [
    NAME_COLUMN,
    HEALTH_COLUMN,
    numeric('Calls', (tool) => tool.calls, count),
    numeric('Errors', (tool) => tool.error_rate, percent),
    numeric('Retries', (tool) => (tool.calls_without_scope < tool.calls ? tool.retry_rate : null), percent),
    numeric('Empty', (tool) => tool.empty_rate, percent),
    numeric('First try', (tool) => tool.first_call_success, percent),
    numeric('p50', (tool) => tool.p50_ms, duration),
    numeric('p95', (tool) => tool.p95_ms, duration),
    numeric('p99', (tool) => tool.p99_ms, duration),
    numeric('Response', (tool) => tool.mean_response_bytes, bytes),
    numeric('Tokens', (tool) => tool.mean_estimated_tokens, count),
    numeric('Schema', (tool) => tool.schema_bytes, bytes),
  ];
  return { title: 'Tools', columns, rows: tools, omitted: 0 };
}

export function outcomeTable({ tools }: Report): Table<ToolReport> {
  const text = ({ outcomes }: ToolReport): string =>
    Object.entries(outcomes)
      .map(([outcome, calls]) => `${count(calls)} ${outcome}`)
      .join(', ');
  return { title: 'Outcomes', columns: [NAME_COLUMN, { title: 'Calls', text }], rows: tools, omitted: 0 };
}

export function clientTable({ clients }: Report): Table<ClientReport> {
  return sideTable('Calls by client', clients, [
    { title: 'Client', text: ({ client }) => client ?? '(unnamed)' },
    numeric('Calls', (client) => client.calls, count),
    numeric('Errors', (client) => client.errors / client.calls, percent),
    numeric('Retries', (client) => client.retries / client.calls, percent),
  ]);
}

export function transitionTable({ transitions }: Report): Table<Transition> {
  return sideTable('Which tool follows which', transitions, [
    { title: 'After', text: ({ from }) => from },
    { title: 'Comes', text: ({ to }) => to },
    numeric('Times', (transition) => transition.count, count),
  ]);
}

function sideTable<Row>(title: string, all: readonly Row[], columns: Column<Row>[]): Table<Row> {
  const rows = all.slice(0, LONGEST_SIDE_TABLE);
  return { title, columns, rows, omitted: all.length - rows.length };
}
