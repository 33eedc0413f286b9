import { UNKNOWN_TOOL } from '../methods/outcome.js';
import { failuresOf, type Failure } from './failures.js';
import { figuresOf, type Figures } from './figures.js';
import { outageOf, type Outage } from './outage.js';
import { compareText, ranked } from './statistics.js';
import { rowsByTool, type ToolName, type ToolRows } from './tool-rows.js';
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

/** The least healthy first, then those without a score. */
export function toolReports(traffic: Traffic): ToolReport[] {
  const order = ({ health }: ToolReport): number => health ?? 101;
  return rowsByTool(traffic.table, traffic.rows)
    .map((tool) => toolReport(traffic, tool))
    .sort(
      (a, b) =>
        order(a) - order(b) || b.calls - a.calls || compareText(a.tool, b.tool) || compareText(a.server, b.server),
    );
}

function toolReport(traffic: Traffic, { tool, server, rows }: ToolRows): ToolReport {
  const { table, catalogue } = traffic;
  const figures = figuresOf(traffic, rows);
  const failed = rows.filter((row) => table.failure.at(row) !== undefined);
  const fields = failed
    .filter((row) => table.outcome.at(row) === 'invalid_arguments')
    .flatMap((row) => JSON.parse(table.invalidFields.at(row) ?? '[]') as string[]);
  const causes = table.failure.group(failed).flatMap(([, alike]) => {
    const cause = table.failureDetails(alike[0] as number)?.cause;
    return cause ? alike.map(() => cause) : [];
  });
  const exists = tool !== UNKNOWN_TOOL;
  const outage = exists ? outageOf(table, rows) : null;
  return {
    tool,
    server,
    health: exists ? healthOf(figures, outage) : null,
    ...figures,
    schema_bytes: catalogue.schemaBytes({ tool, server }),
    failures: failuresOf(table, failed),
    invalid_fields: ranked(fields).map(([field, calls]) => ({ field, calls })),
    error_causes: ranked(causes).map(([cause, calls]) => ({ cause, calls })),
    outage,
  };
}

/** A product rather than a sum, so that being quick and brief earns nothing for a tool that does not work. */
function healthOf(figures: Figures, outage: Outage | null): number | null {
  const { calls, errors, unflagged_errors, empty, cancelled, first_call_success, slow, large } = figures;
  if (calls < MIN_CALLS_TO_SCORE) return null;
  const worked = 1 - (errors + unflagged_errors) / calls;
  // A long run of fruitless retries has only one first call.
  const helped = Math.min(first_call_success ?? 0, worked - (empty + cancelled) / calls);
  const cost = (1 - (COST_PENALTY * slow) / calls) * (1 - (COST_PENALTY * large) / calls);
  // A healthy past must not hide that nothing helps now: the outage's own calls set a ceiling.
  const ceiling = outage ? (50 * (outage.empty + outage.timed_out)) / outage.calls : 100;
  return Math.round(Math.min(50 * (worked + helped) * cost, ceiling));
}
