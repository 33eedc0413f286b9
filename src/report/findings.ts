import { UNKNOWN_TOOL } from '../methods/outcome.js';
import { failureInWords } from './failure-kind.js';
import type { Failure } from './failures.js';
import { LARGE_BYTES, SLOW_MS } from './figures.js';
import { bytes, count, counted, duration, percent, timestamp } from './format.js';
import { countOf, sumOf } from './statistics.js';
import { namer, type ToolName } from './tool-rows.js';
import type { ToolReport } from './tools.js';

const MIN_FIRST_CALL_SUCCESS = 0.7;
const MAX_ERROR_RATE = 0.3;
const MAX_EMPTY_RATE = 0.05;
const MAX_CANCELLED_RATE = 0.1;
const MAX_SLOW_RATE = 0.1;
/** One or two empty searches, cancellations, slow calls or bad arguments are part of any session. */
const MIN_OCCURRENCES = 3;
const MIN_CONTEXT_TOKENS = 50_000;
const MIN_CONTEXT_LEAD = 1.5;

export interface Finding extends ToolName {
  readonly kind: keyof typeof FACTS | keyof typeof RATES | 'most_context' | 'unknown_tool';
  readonly message: string;
}

/** Gives the rest of a sentence that starts with the tool's name. */
type Check = (tool: ToolReport) => string | undefined;

/** True however few the calls. Here and in `RATES`, the gravest comes first. */
const FACTS = {
  outage({ outage, failures }) {
    if (!outage) return undefined;
    const { calls, empty, timed_out: timedOut, since } = outage;
    const failed = calls - empty - timedOut;
    const fates = [failed && 'failed', timedOut && "ran into the client's timeout", empty && 'came back empty'];
    const fate = fates.filter(Boolean).join(' or ');
    const cause = failed > 0 ? leadingFailure(failures) : '';
    return `has an outage: its last ${count(calls)} calls, since ${timestamp(since)} UTC, all ${fate}.${cause}`;
  },
  bug({ failures, calls }) {
    const bugs = failures.filter(({ reason }) => reason === 'bug');
    const [worst] = bugs;
    if (!worst) return undefined;
    const place = worst.thrown_at === null ? '' : ` at ${worst.thrown_at}`;
    const share = `${count(sumOf(bugs, (bug) => bug.count))} of ${counted(calls, 'call')}`;
    return `hit a bug in ${share}: ${failureInWords({ ...worst, reason: null })}${place}.`;
  },
  unflagged_error({ unflagged_errors: unflagged, failures, calls }) {
    if (unflagged === 0) return undefined;
    const cause = leadingFailure(failures.filter(({ outcome }) => outcome === 'ok'));
    return `fails without setting isError in ${count(unflagged)} of ${counted(calls, 'call')}.${cause}`;
  },
} satisfies Record<string, Check>;

/** Only for a tool with enough calls to be scored. */
const RATES = {
  first_call_success(tool) {
    if (tool.first_call_success === null || tool.first_call_success >= MIN_FIRST_CALL_SUCCESS) return undefined;
    const failed = tool.errors + tool.unflagged_errors;
    const parts = [
      failed > 0 && `${count(failed)} failed`,
      tool.empty > 0 && `${count(tool.empty)} came back empty`,
      tool.cancelled > 0 && `${count(tool.cancelled)} ended in cancellation`,
      tool.retries > 0 && `${count(tool.retries)} retried an earlier call`,
    ].filter(Boolean);
    const detail = `Of ${counted(tool.calls, 'call')}, ${parts.join(', ')}.${leadingFailure(tool.failures)}`;
    return `succeeds on the first try ${percent(tool.first_call_success)} of the time. ${detail}`;
  },
  errors({ errors, error_rate, calls, first_call_success, failures }) {
    // When the failures are mostly retries, the first tries look well.
    if (error_rate <= MAX_ERROR_RATE || (first_call_success ?? 1) < MIN_FIRST_CALL_SUCCESS) return undefined;
    return `fails in ${percent(error_rate)} of calls (${count(errors)} of ${count(calls)}).${leadingFailure(failures)}`;
  },
  cancelled({ cancelled, cancelled_rate: rate, timed_out: timedOut, calls }) {
    if (rate <= MAX_CANCELLED_RATE || cancelled < MIN_OCCURRENCES) return undefined;
    const cause = timedOut > 0 ? ` The client's timeout ended ${count(timedOut)} of them.` : '';
    return `is cancelled before it answers in ${percent(rate)} of calls (${count(cancelled)} of ${count(calls)}).${cause}`;
  },
  empty({ empty, empty_rate, calls }) {
    if (empty_rate <= MAX_EMPTY_RATE || empty < MIN_OCCURRENCES) return undefined;
    return `comes back empty in ${percent(empty_rate)} of calls (${count(empty)} of ${count(calls)}).`;
  },
  large_response({ mean_text_bytes: mean, mean_estimated_tokens: tokens }) {
    if (mean === null || mean <= LARGE_BYTES) return undefined;
    return `returns ${bytes(mean)} on average, about ${count(tokens)} tokens a call.`;
  },
  slow({ slow, calls, p95_ms }) {
    if (slow / calls <= MAX_SLOW_RATE || slow < MIN_OCCURRENCES) return undefined;
    return `takes over ${SLOW_MS / 1000} s in ${percent(slow / calls)} of calls; its p95 is ${duration(p95_ms)}.`;
  },
  invalid_argument({ invalid_fields: [worst], calls }) {
    if (!worst || worst.calls < MIN_OCCURRENCES) return undefined;
    return `rejects the argument "${worst.field}" most often: in ${count(worst.calls)} of ${counted(calls, 'call')}.`;
  },
} satisfies Record<string, Check>;

/** Outages first, then in the order of `tools`, which is worst first. */
export function findingsFor(tools: readonly ToolReport[]): Finding[] {
  const nameOf = namer(tools);
  const findings: Finding[] = [];
  const add = ({ tool, server }: ToolName, kind: Finding['kind'], message: string): void => {
    findings.push({ tool, server, kind, message });
  };
  const known = tools.filter(({ tool }) => tool !== UNKNOWN_TOOL);
  for (const tool of known) {
    for (const [kind, check] of Object.entries<Check>(tool.health === null ? FACTS : { ...FACTS, ...RATES })) {
      const sentence = check(tool);
      if (sentence) add(tool, kind as Finding['kind'], `${nameOf(tool)} ${sentence}`);
    }
  }
  const hungriest = mostContext(known);
  if (hungriest) add(hungriest.tool, 'most_context', `${nameOf(hungriest.tool)} ${hungriest.sentence}`);

  const hasSeveralServers = new Set(tools.map(({ server }) => server)).size > 1;
  for (const tool of tools) {
    const server = (hasSeveralServers && tool.server) || 'the server';
    const message = tool.tool === UNKNOWN_TOOL && unknownTools(tool, server);
    if (message) add(tool, 'unknown_tool', message);
  }
  return findings.sort((a, b) => Number(b.kind === 'outage') - Number(a.kind === 'outage'));
}

/** Some servers answer a name that they do not know with an error in plain text, so that the outcome is `ok`. */
function unknownTools({ outcomes, unflagged_errors: unflagged, failures }: ToolReport, server: string): string {
  const refused = outcomes.unknown_tool ?? 0;
  const cause = leadingFailure(failures.filter(({ outcome }) => outcome === 'ok'));
  const sentences = [
    refused > 0 && `${counted(refused, 'call')} asked for a tool that ${server} does not have.`,
    unflagged > 0 &&
      `${counted(unflagged, 'call')} asked for a tool that ${server} has not listed, and failed without isError.${cause}`,
  ];
  return sentences.filter(Boolean).join(' ');
}

/** Some tool always uses the most, so this is said only of one that uses much, and clearly more than the next. */
function mostContext(tools: readonly ToolReport[]): { tool: ToolReport; sentence: string } | undefined {
  const [tool, next] = tools.toSorted((a, b) => b.estimated_tokens - a.estimated_tokens);
  if (!tool || !next) return undefined;
  const tokens = tool.estimated_tokens;
  if (tokens < Math.max(MIN_CONTEXT_TOKENS, MIN_CONTEXT_LEAD * next.estimated_tokens)) return undefined;
  const share = percent(tokens / sumOf(tools, (each) => each.estimated_tokens));
  const amount = `about ${count(tokens)} tokens in ${counted(tool.calls, 'call')}`;
  return { tool, sentence: `uses the most context: ${amount}, ${share} of the total.` };
}

/** Nothing for a failure of which only the outcome is known. */
function leadingFailure(failures: readonly Failure[]): string {
  const [failure] = failures;
  if (!failure || (failure.outline ?? failure.cause ?? failure.reason) === null) return '';
  const [words, calls] = [failureInWords(failure), counted(failure.count, 'call')];
  const tied = countOf(failures, (other) => other.count === failure.count);
  if (tied > 1) return ` No failure leads: ${count(tied)} kinds have ${calls} each, such as ${words}.`;
  return failure.count === 1 ? ` The failure is ${words}.` : ` Its most common failure, in ${calls}, is ${words}.`;
}
