import { UNKNOWN_TOOL } from '../methods/outcome.js';
import type { CallTable, Rows } from './call-table.js';
import type { Catalogue } from './catalogue.js';
import { figuresOf, type Figures } from './figures.js';
import { compareText, groupRows, ranked } from './statistics.js';
import type { Verdicts } from './verdicts.js';

/** With fewer calls, one bad one would move a rate by more than ten points. */
export const MIN_CALLS_TO_SCORE = 10;
/** What a tool loses when every call is slow, and again when every response is large. */
export const COST_PENALTY = 0.25;

export interface ToolReport extends Figures {
  readonly tool: string;
  /** 0 to 100; null for a tool with too few calls, and for calls that reached no tool. */
  readonly health: number | null;
  readonly schema_bytes: number | null;
  readonly invalid_fields: readonly { readonly field: string; readonly calls: number }[];
  readonly error_causes: readonly { readonly cause: string; readonly calls: number }[];
}

/** The least healthy first, then those without a score. */
export function toolReports(table: CallTable, verdicts: Verdicts, rows: Rows, catalogue: Catalogue): ToolReport[] {
  const reports = [...groupRows(rows, (row) => table.tool.at(row))].map(([tool, own]): ToolReport => {
    const figures = figuresOf(table, verdicts, own);
    const invalid = own.filter((row) => table.outcome.at(row) === 'invalid_arguments');
    const fields = invalid.flatMap((row) => table.invalidFields(row));
    const causes = own.map((row) => table.errorCause.at(row)).filter((cause) => cause !== undefined);
    return {
      tool,
      health: tool === UNKNOWN_TOOL ? null : healthOf(figures),
      ...figures,
      schema_bytes: catalogue.schemaBytes(tool),
      invalid_fields: ranked(fields).map(([field, calls]) => ({ field, calls })),
      error_causes: ranked(causes).map(([cause, calls]) => ({ cause, calls })),
    };
  });
  const order = ({ health }: ToolReport): number => health ?? 101;
  return reports.sort((a, b) => order(a) - order(b) || b.calls - a.calls || compareText(a.tool, b.tool));
}

/** A product rather than a sum, so that being quick and brief earns nothing for a tool that does not work. */
function healthOf({ calls, error_rate, first_call_success, slow, large }: Figures): number | null {
  if (calls < MIN_CALLS_TO_SCORE) return null;
  const works = (1 - error_rate + (first_call_success ?? 0)) / 2;
  return Math.round(100 * works * (1 - (COST_PENALTY * slow) / calls) * (1 - (COST_PENALTY * large) / calls));
}
