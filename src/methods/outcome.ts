export const OUTCOMES = [
  'ok',
  'unknown_tool',
  'invalid_arguments',
  'tool_error',
  'crashed',
  'refused',
  'cancelled',
  'connection_closed',
  'input_required',
  'abandoned',
] as const;

export type Outcome = (typeof OUTCOMES)[number];

/** The outcomes of a call that ended with no reply from the server object. */
export type Unanswered = Extract<Outcome, 'refused' | 'cancelled' | 'connection_closed' | 'abandoned'>;

export function isOutcome(value: unknown): value is Outcome {
  return OUTCOMES.includes(value as Outcome);
}

/** What the report, the alert rules and the retry judge all count as failed. A caller that cancels has chosen to. */
export function isFailure(outcome: Outcome | 'error'): boolean {
  return outcome !== 'ok' && outcome !== 'input_required' && outcome !== 'cancelled';
}

export function wasAnswered(outcome: Outcome): boolean {
  return outcome !== 'refused' && outcome !== 'cancelled' && outcome !== 'connection_closed' && outcome !== 'abandoned';
}

export const REASONS = [
  'not_found',
  'conflict',
  'permission_denied',
  'unauthenticated',
  'rate_limited',
  'timeout',
  'unavailable',
  'invalid_input',
  'too_large',
  'bad_state',
  'unsupported',
  'bug',
] as const;

export type Reason = (typeof REASONS)[number];

/** Stands for any tool name that the server does not have. */
export const UNKNOWN_TOOL = '(unknown)';
