import { UNKNOWN_TOOL } from '../../methods/outcome.js';
import { failureDetailsOf } from '../failure-kind.js';
import { textsIn } from '../input/span.js';
import { FAILED } from '../store/marks.js';
import { marked, type Rows } from '../store/rows.js';
import type { Table, ToolName } from '../store/table.js';
import type { Catalogue } from './catalogue.js';
import { failureOf, rowsByKind, type Failure } from './failures.js';
import { figuresOf, rankedIn, type Figures } from './figures.js';
import { byName } from './naming.js';
import { callsInOutage, outageOf, type Outage } from './outage.js';
import type { Repeats } from './repeats.js';
import type { Traffic } from './traffic.js';

/** With fewer calls, one bad one would move a rate by more than ten points. */
export const MIN_CALLS_TO_SCORE = 10;
/** What a tool loses when every call is slow, and again when every response is large. */
export const COST_PENALTY = 0.25;

export interface ToolReport extends ToolName, Figures {
  /** 0 to 100; null for a tool with too few calls, and for calls that reached no tool. */
  readonly health: number | null;
  readonly schema_bytes: number | null;
  readonly failures: readonly Failure[];
  readonly invalid_fields: readonly { readonly field: string; readonly calls: number }[];
  readonly error_causes: readonly { readonly cause: string; readonly calls: number }[];
  readonly outage: Outage | null;
}

export interface Tool {
  readonly name: ToolName;
  /** All its calls in the period, their figures, and those of them that are in an outage. */
  readonly rows: Rows;
  readonly figures: Figures;
  readonly outage: Rows | undefined;
  /** Of the calls that the filter selects, but for health and the outage. */
  readonly report: ToolReport;
}

/** Those with a selected call: the least healthy first, then those without a score. */
export function toolsOf(traffic: Traffic, catalogue: Catalogue, repeats: Repeats): Tool[] {
  const { table, calls, judged } = traffic;
  const selected = traffic.byTool(calls);
  const whole = judged === calls ? selected : traffic.byTool(judged);
  const tools = [...selected].map(([name, own]): Tool => {
    const rows = whole.get(name) as Rows;
    const figures = figuresOf(table, rows);
    const exists = name.tool !== UNKNOWN_TOOL;
    const inOutage = exists ? callsInOutage(table, rows, repeats) : undefined;
    const outage = inOutage ? outageOf(table, inOutage) : null;
    const report = {
      ...name,
      health: exists ? healthOf(figures, outage) : null,
      ...(own.length === rows.length ? figures : figuresOf(table, own)),
      schema_bytes: catalogue.find(name)?.schemaBytes ?? null,
      ...failureFigures(table, marked(table, own, FAILED)),
      outage,
    };
    return { name, rows, figures, outage: inOutage, report };
  });
  const order = ({ report }: Tool): number => report.health ?? 101;
  return tools.sort((a, b) => order(a) - order(b) || b.report.calls - a.report.calls || byName(a.name, b.name));
}

export function invalidFieldsIn(table: Table, rows: Rows): [field: string, calls: number][] {
  return rankedIn(table, rows, ({ outcome, invalidFields }) =>
    outcome === 'invalid_arguments' ? textsIn(invalidFields) : [],
  );
}

function failureFigures(table: Table, failed: Rows): Pick<ToolReport, 'failures' | 'invalid_fields' | 'error_causes'> {
  const causes = rankedIn(table, failed, (ending) => textsIn([failureDetailsOf(ending).cause]));
  return {
    failures: [...rowsByKind(table, failed).values()].map((ofKind) => failureOf(table, ofKind)),
    invalid_fields: invalidFieldsIn(table, failed).map(([field, calls]) => ({ field, calls })),
    error_causes: causes.map(([cause, calls]) => ({ cause, calls })),
  };
}

/** A product rather than a sum, so that being quick and brief earns nothing for a tool that does not work. */
function healthOf(figures: Figures, outage: Outage | null): number | null {
  const { calls, errors, unflagged_errors, empty, cancelled, first_call_success, slow, large } = figures;
  if (calls < MIN_CALLS_TO_SCORE && !outage) return null;
  const worked = 1 - (errors + unflagged_errors) / calls;
  // A long run of fruitless retries has only one first call.
  const helped = Math.min(first_call_success ?? 0, worked - (empty + cancelled) / calls);
  const cost = (1 - (COST_PENALTY * slow) / calls) * (1 - (COST_PENALTY * large) / calls);
  // A healthy past must not hide that nothing helps now: the outage's own calls set a ceiling.
  const ceiling = outage ? (50 * (outage.empty + outage.timed_out)) / outage.calls : 100;
  return Math.round(Math.min(50 * (worked + helped) * cost, ceiling));
}
