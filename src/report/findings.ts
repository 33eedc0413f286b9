import { UNKNOWN_TOOL } from '../methods/outcome.js';
import { LARGE_BYTES, SLOW_MS } from './figures.js';
import type { ToolReport } from './tools.js';
import { bytes, count, counted, duration, percent } from './view/format.js';

const MIN_FIRST_CALL_SUCCESS = 0.7;
const MAX_EMPTY_RATE = 0.05;
const MAX_SLOW_RATE = 0.1;

export interface Finding {
  readonly tool: string;
  readonly kind: keyof typeof CHECKS | 'unknown_tool';
  readonly message: string;
}

/** Each gives the rest of a sentence that starts with the tool's name. The gravest comes first. */
const CHECKS = {
  first_call_success(tool) {
    if (tool.first_call_success === null || tool.first_call_success >= MIN_FIRST_CALL_SUCCESS) return undefined;
    const cause = tool.error_causes[0];
    const reasons = [
      tool.errors > 0 && `${count(tool.errors)} failed${cause ? ` (${count(cause.calls)} with ${cause.cause})` : ''}`,
      tool.empty > 0 && `${count(tool.empty)} came back empty`,
      tool.retries > 0 && `${count(tool.retries)} reworded an earlier call`,
      tool.outcomes.input_required && `${count(tool.outcomes.input_required)} asked for more input`,
      tool.outcomes.cancelled && `${count(tool.outcomes.cancelled)} ended in cancellation`,
    ].filter(Boolean);
    const detail = reasons.length > 0 ? ` Of ${counted(tool.calls, 'call')}, ${reasons.join(', ')}.` : '';
    return `succeeds on the first try ${percent(tool.first_call_success)} of the time.${detail}`;
  },
  empty({ empty, empty_rate, calls }) {
    if (empty_rate <= MAX_EMPTY_RATE) return undefined;
    return `comes back empty in ${percent(empty_rate)} of calls (${count(empty)} of ${count(calls)}).`;
  },
  large_response({ mean_response_bytes: mean, mean_estimated_tokens: tokens }) {
    if (mean === null || mean <= LARGE_BYTES) return undefined;
    return `returns ${bytes(mean)} on average, about ${count(tokens)} tokens a call.`;
  },
  slow({ slow, calls, p95_ms }) {
    if (slow / calls <= MAX_SLOW_RATE) return undefined;
    return `takes over ${SLOW_MS / 1000} s in ${percent(slow / calls)} of calls; its p95 is ${duration(p95_ms)}.`;
  },
  invalid_argument({ invalid_fields: [worst], calls }) {
    if (!worst) return undefined;
    return `rejects the argument "${worst.field}" most often: in ${count(worst.calls)} of ${counted(calls, 'call')}.`;
  },
} satisfies Record<string, (tool: ToolReport) => string | undefined>;

/** In the order of `tools`, which is worst first. */
export function findingsFor(tools: readonly ToolReport[]): Finding[] {
  const findings: Finding[] = [];
  for (const report of tools.filter(({ health }) => health !== null)) {
    for (const kind of Object.keys(CHECKS) as (keyof typeof CHECKS)[]) {
      const sentence = CHECKS[kind](report);
      if (sentence) findings.push({ tool: report.tool, kind, message: `${report.tool} ${sentence}` });
    }
  }
  const unknown = tools.find(({ tool }) => tool === UNKNOWN_TOOL)?.outcomes.unknown_tool;
  if (unknown) {
    const message = `${counted(unknown, 'call')} asked for a tool that the server does not have.`;
    findings.push({ tool: UNKNOWN_TOOL, kind: 'unknown_tool', message });
  }
  return findings;
}
