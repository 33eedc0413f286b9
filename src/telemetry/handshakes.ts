import type { Side } from '../answers/answer.js';
import type { CallRecord } from '../methods/record.js';
import { INITIALIZE } from '../methods/table.js';
import { warnOnce } from './diagnostics.js';
import { defer } from './open-calls.js';
import type { Outlet } from './outlet.js';

const MOST_SPANS_A_SECOND = 10;
const TOO_MANY = `more than ${MOST_SPANS_A_SECOND} connections a second are failing; the others get no span, and show only in the metric mcp_spans.connections`;
/** A client falls back at once, so this is one round trip. */
const FALLS_BACK_WITHIN_MS = 1_000;
const MOST_HELD = 1_000;
const INTERNAL_ERROR = '-32603';

/** What a client tries when its first way of connecting is declined. */
export type Fallback = 'initialize' | 'old transport';

export interface EndedHandshake {
  readonly side: Side;
  readonly record: CallRecord;
  readonly hasCredentials: boolean | undefined;
  readonly outlet: Outlet | undefined;
  /** Counts it and, if it may have one, gives it its span. */
  readonly write: (mayHaveSpan: boolean) => void;
}

/** What a client does next if this refusal only told it that the server is of an older kind. */
function fallbackAfter({
  method,
  outcome,
  httpStatusCode,
  rpcStatusCode,
  networkTransport,
}: CallRecord): Fallback | undefined {
  if (method === INITIALIZE) return httpStatusCode === 404 || httpStatusCode === 405 ? 'old transport' : undefined;
  if (rpcStatusCode === INTERNAL_ERROR) return undefined;
  const isDeclined = httpStatusCode
    ? httpStatusCode < 500 && ![401, 403, 429].includes(httpStatusCode)
    : outcome === 'error' || networkTransport === 'pipe';
  return isDeclined ? 'initialize' : undefined;
}

interface Held {
  readonly awaits: string;
  readonly forgive: () => void;
}

const keyOf = (fallback: Fallback, side: Side, clientName = ''): string =>
  `${fallback} ${side} ${fallback === 'initialize' ? clientName : ''}`;

/** Tells a failed connection from the steps that only look like one, and limits the spans of the former. */
export class Handshakes {
  readonly #held = new Set<Held>();
  /** When the spans of the last second's failures were written. */
  #writtenAtMs: number[] = [];

  ended(handshake: EndedHandshake): void {
    const { side, record, hasCredentials } = handshake;
    if (record.outcome === 'ok') return handshake.write(true);
    // The first step of OAuth.
    if (record.httpStatusCode === 401 && hasCredentials === false) return;
    const fallback = fallbackAfter(record);
    if (!fallback || this.#held.size >= MOST_HELD) return this.#fail(handshake);
    // Over stdio a client may ask a second process, so the one that it asks cannot see what follows.
    if (record.networkTransport !== 'pipe') this.#hold(handshake, keyOf(fallback, side, record.clientName));
  }

  /** Forgives the refusal that made this client fall back. */
  sawFallback(fallback: Fallback, side: Side, clientName?: string): void {
    const key = keyOf(fallback, side, clientName);
    const held = [...this.#held].find(({ awaits }) => awaits === key);
    if (held && this.#held.delete(held)) held.forgive();
  }

  #hold(handshake: EndedHandshake, awaits: string): void {
    const forgive = defer(FALLS_BACK_WITHIN_MS, handshake.outlet, () => {
      this.#held.delete(held);
      this.#fail(handshake);
    });
    const held = { awaits, forgive };
    this.#held.add(held);
  }

  #fail(handshake: EndedHandshake): void {
    const nowMs = performance.now();
    this.#writtenAtMs = this.#writtenAtMs.filter((atMs) => nowMs - atMs < 1_000);
    const hasRoom = this.#writtenAtMs.length < MOST_SPANS_A_SECOND;
    if (hasRoom) this.#writtenAtMs.push(nowMs);
    else warnOnce(TOO_MANY);
    handshake.write(hasRoom);
  }
}
