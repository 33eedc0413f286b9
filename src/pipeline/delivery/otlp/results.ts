import type { Result } from '../sink.js';
import type { Answer, Receiver } from './receiver.js';
import { isPage, messageOf, textOf, withWords } from './words.js';

export interface OtlpResponse {
  readonly partialSuccess?: {
    readonly rejectedSpans?: number | string;
    readonly rejectedDataPoints?: number | string;
    readonly errorMessage?: string;
  };
}

function retryAfterMsOf({ headers }: Answer): number {
  const secondsOrDate = headers['retry-after'] ?? '';
  const ms = /^\d+$/.test(secondsOrDate) ? Number(secondsOrDate) * 1000 : Date.parse(secondsOrDate) - Date.now();
  return ms > 0 ? ms : 0;
}

export function resultOfFailure(answer: Answer, receiver: Receiver): Result {
  const { status } = answer;
  const cause = withWords(`HTTP ${status}`, messageOf(answer), receiver);
  switch (status) {
    case 413:
      return { is: 'too large', cause };
    case 429:
    case 503:
      return { is: 'unavailable', cause, retryAfterMs: retryAfterMsOf(answer) };
    // A gateway's way to say that its own exchange broke off.
    case 502:
    case 504:
      return { is: 'broken', cause, retryAfterMs: retryAfterMsOf(answer) };
    default:
      return { is: 'refused', cause, status };
  }
}

export function resultOfSuccess(
  answer: Answer,
  receiver: Receiver,
  decodeProtobuf?: (body: Uint8Array) => OtlpResponse,
): Result {
  if (answer.body.length <= '{}'.length) return { is: 'delivered' };
  const text = textOf(answer.body);
  if (isPage(answer, text)) {
    return { is: 'refused', cause: `HTTP ${answer.status} with an HTML page; is this an OTLP endpoint?` };
  }
  try {
    const { partialSuccess } = decodeProtobuf?.(answer.body) ?? (JSON.parse(text) as OtlpResponse);
    const rejected = Math.max(0, Number(partialSuccess?.rejectedSpans ?? partialSuccess?.rejectedDataPoints) || 0);
    const message = partialSuccess?.errorMessage ?? '';
    if (rejected === 0 && message === '') return { is: 'delivered' };
    return { is: 'delivered', rejected, remark: withWords('partial success', message, receiver) };
  } catch {
    // Some receivers answer with plain text.
    return { is: 'delivered' };
  }
}
