import { REASONS, type Outcome, type Reason } from '../methods/outcome.js';
import { named, quoted } from './format.js';
import type { Span } from './input/span.js';

const REASON_OF_STATUS = new Map<number | undefined, Reason>([
  [401, 'unauthenticated'],
  [403, 'permission_denied'],
  [413, 'too_large'],
  [429, 'rate_limited'],
]);

/** As when its client leaves: by closing its input, or with SIGHUP, SIGINT or SIGTERM. */
const STOPPED_EXIT_CODES = [0, 129, 130, 143];

type Evidence = Pick<
  Span,
  | 'outcome'
  | 'errorReason'
  | 'errorOutline'
  | 'errorCode'
  | 'exceptionType'
  | 'upstreamStatus'
  | 'httpStatusCode'
  | 'codeFile'
  | 'codeLine'
  | 'exitCode'
>;

/** What a failing call says of its failure. */
export interface FailureDetails {
  readonly reason: string | null;
  readonly outline: string | null;
  readonly outcome: Outcome;
  /** The tool's error code, or the class of what it threw. */
  readonly cause: string | null;
  readonly upstream_status: number | null;
  /** `file:line` of a throw. */
  readonly thrown_at: string | null;
  /** Only if the server's process ended during the call. */
  readonly exit_code?: number;
}

export function failureDetailsOf(call: Evidence): FailureDetails {
  return {
    reason: reasonIn(call) ?? null,
    outline: call.errorOutline ?? null,
    outcome: call.outcome as Outcome,
    cause: call.errorCode ?? call.exceptionType ?? null,
    upstream_status: call.upstreamStatus ?? null,
    thrown_at: placeOfThrow(call),
    ...(call.exitCode !== undefined && { exit_code: call.exitCode }),
  };
}

/** Equal outlines are one kind of failure. Without one, the outcome and the cause tell kinds apart. */
export function kindOf({ reason, outline, outcome, cause, exit_code }: FailureDetails): string {
  return JSON.stringify(outline === null ? [reason, outcome, cause ?? exit_code] : [reason, outline]);
}

/** Spans from before reasons were recorded get one where their other attributes leave no doubt. */
export function reasonIn({ errorReason, outcome, httpStatusCode, errorCode }: Evidence): string | undefined {
  if (errorReason !== undefined) return errorReason;
  if (outcome === 'invalid_arguments') return 'invalid_input';
  if (outcome === 'refused') return REASON_OF_STATUS.get(httpStatusCode);
  return errorCode === undefined ? undefined : REASONS.find((reason) => reason === errorCode.toLowerCase());
}

export function placeOfThrow({ codeFile, codeLine }: Evidence): string | null {
  if (codeFile === undefined) return null;
  return codeLine === undefined ? codeFile : `${codeFile}:${codeLine}`;
}

export function hasDied(exitCode: number | undefined): boolean {
  return exitCode !== undefined && !STOPPED_EXIT_CODES.includes(exitCode);
}

export function exitInWords(code: number): string {
  return `the server's exit with code ${code}`;
}

/** In the outline's words where there is one. */
export function failureInWords({ reason, outline, outcome, cause, exit_code }: FailureDetails): string {
  if (exit_code !== undefined) return exitInWords(exit_code);
  const words = outline === null ? cause !== reason && cause && named(cause) : quoted(outline);
  if (!words) return reason ?? outcome;
  return reason === null ? words : `${words} (${reason})`;
}
