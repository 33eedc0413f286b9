import { compareText } from '../statistics.js';
import { SHARES_SCOPE } from '../store/marks.js';
import { marked, type Rows } from '../store/rows.js';
import type { ToolName } from '../store/table.js';
import type { Traffic } from './traffic.js';

export interface Transition {
  readonly from: string;
  readonly to: string;
  readonly count: number;
  readonly from_server: string | null;
  readonly to_server: string | null;
}

/** Which tool is called next in the same scope, the most frequent pair first. Either call may be the selected one. */
export function transitionsOf(traffic: Traffic): Transition[] {
  const { table } = traffic;
  const visible = marked(table, traffic.selected('call', {}), SHARES_SCOPE);
  const [isVisible, isSelected] = [flagsOf(table.length, visible), flagsOf(table.length, traffic.calls)];
  const counts = new Map<ToolName, Map<ToolName, number>>();
  for (let index = 0; index < visible.length; index++) {
    const next = visible[index] as number;
    const row = traffic.previous(next);
    // A call made while the last was still running did not follow from its answer.
    if (row < 0 || !isVisible[row] || table.startMs.at(next) < table.endMs.at(row)) continue;
    if (!isSelected[row] && !isSelected[next]) continue;
    const [from, to] = [table.route.at(row).name, table.route.at(next).name];
    const after = counts.get(from) ?? new Map<ToolName, number>();
    counts.set(from, after.set(to, (after.get(to) ?? 0) + 1));
  }
  return [...counts]
    .flatMap(([from, after]) =>
      [...after].map(([to, count]) => ({
        from: from.tool,
        to: to.tool,
        count,
        from_server: from.server,
        to_server: to.server,
      })),
    )
    .sort(
      (a, b) =>
        b.count - a.count ||
        compareText(a.from, b.from) ||
        compareText(a.to, b.to) ||
        compareText(a.from_server, b.from_server) ||
        compareText(a.to_server, b.to_server),
    );
}

function flagsOf(length: number, rows: Rows): Uint8Array {
  const flags = new Uint8Array(length);
  for (let index = 0; index < rows.length; index++) flags[rows[index] as number] = 1;
  return flags;
}
