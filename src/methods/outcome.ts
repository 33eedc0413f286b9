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

export function wasAnswered(outcome: Outcome): boolean {
  return outcome !== 'refused' && outcome !== 'cancelled' && outcome !== 'connection_closed' && outcome !== 'abandoned';
}

/** Stands for any tool name that the server does not have. */
export const UNKNOWN_TOOL = '(unknown)';
