import { NotFound } from '../../report/analysis/lookup.js';
import { reasonOf, UserError } from '../../user-error.js';

export interface Reply {
  readonly status: number;
  readonly type: string;
  readonly body: string;
}

export function jsonReply(value: unknown, status = 200): Reply {
  return { status, type: 'application/json', body: JSON.stringify(value) };
}

export function refusal(status: number, error: string): Reply {
  return jsonReply({ error }, status);
}

/** A question that fails takes nothing else with it. */
export function replyOf(answer: () => unknown): Reply {
  try {
    return jsonReply(answer());
  } catch (error) {
    return refusal(error instanceof NotFound ? 404 : error instanceof UserError ? 400 : 500, reasonOf(error));
  }
}
