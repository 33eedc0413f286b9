import { textsIn } from '../input/span.js';
import { compareText } from '../statistics.js';
import { groupByLabel } from '../store/rows.js';
import { figuresOf, rankedIn, type Latency } from './figures.js';
import type { Traffic } from './traffic.js';

const UNNAMED = '(unknown)';

/** The figures for one resource or one prompt. */
export interface ReadReport extends Latency {
  readonly name: string;
  readonly server: string | null;
  readonly calls: number;
  readonly outcomes: Readonly<Record<string, number>>;
  readonly errors: number;
  readonly error_rate: number;
  readonly reasons: Readonly<Record<string, number>>;
  readonly mean_response_bytes: number | null;
  readonly mean_estimated_tokens: number | null;
}

/** The most errors first, then the most calls. */
export function readsOf(traffic: Traffic, kind: 'resource' | 'prompt'): ReadReport[] {
  const { table } = traffic;
  const groups = groupByLabel(traffic.selected(kind), table.route, ({ resourceUri, prompt, name }) =>
    JSON.stringify([(kind === 'resource' ? resourceUri : prompt) ?? UNNAMED, name.server]),
  );
  return [...groups]
    .sort(([a], [b]) => compareText(a, b))
    .map(([key, rows]): ReadReport => {
      const [name, server] = JSON.parse(key) as [string, string | null];
      const { calls, outcomes, errors, error_rate, p50_ms, p95_ms, p99_ms, ...sizes } = figuresOf(table, rows);
      const reasons = Object.fromEntries(rankedIn(table, rows, ({ errorReason }) => textsIn([errorReason])));
      const { mean_response_bytes, mean_estimated_tokens } = sizes;
      return {
        name,
        server,
        calls,
        outcomes,
        errors,
        error_rate,
        reasons,
        p50_ms,
        p95_ms,
        p99_ms,
        mean_response_bytes,
        mean_estimated_tokens,
      };
    })
    .sort((a, b) => b.errors - a.errors || b.calls - a.calls);
}
