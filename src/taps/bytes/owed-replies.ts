import { fieldsOf, isFields, type Fields } from '../../methods/fields.js';
import type { Frame } from './frame.js';
import { Skimmer, valueOf } from './skimmer.js';

const WANTED = { id: {}, method: {}, params: { requestId: {} }, result: {}, error: {} };
/** The oldest requests are forgotten, as some are never answered. */
const MOST_OWED = 10_000;
const LONGEST_PARSED = 4096;

/** Its reply only marks the end of a stream that lasts as long as the client does. */
export const LISTEN = 'subscriptions/listen';

function headsIn(frame: Frame): readonly Fields[] {
  if (typeof frame !== 'string') return frame.messages;
  try {
    // The quickest way with a short message, and the slowest with a long one.
    const parsed: unknown = frame.length <= LONGEST_PARSED && JSON.parse(frame);
    if (isFields(parsed)) return [parsed];
  } catch {
    // Clients take more than JSON, such as NaN.
  }
  const skimmer = new Skimmer(WANTED, MOST_OWED);
  skimmer.write(Buffer.from(frame));
  return skimmer.messages.map(valueOf) as Fields[];
}

/** A server may echo 1 as "1". */
const keyOf = (id: unknown): string => (typeof id === 'string' || typeof id === 'number' ? String(id) : '');

/**
 * The requests of one connection, of any method, that the server has yet to answer. The relay keeps this itself: when
 * traffic may be cut must not depend on what is traced, or on whether tracing works.
 */
export class OwedReplies {
  readonly #countsById = new Map<string, number>();

  get size(): number {
    return this.#countsById.size;
  }

  fromClient(frame: Frame): void {
    for (const { id, method, params } of headsIn(frame)) {
      if (method === 'notifications/cancelled') this.#count(fieldsOf(params).requestId, -1);
      else if (id !== undefined && method !== undefined && method !== LISTEN) this.#count(id, 1);
    }
  }

  fromServer(frame: Frame): void {
    if (this.size === 0) return;
    for (const message of headsIn(frame)) if ('result' in message || 'error' in message) this.#count(message.id, -1);
  }

  #count(id: unknown, change: number): void {
    const [counts, key] = [this.#countsById, keyOf(id)];
    const count = (counts.get(key) ?? 0) + change;
    if (count > 0) counts.set(key, count);
    else counts.delete(key);
    if (counts.size > MOST_OWED) counts.delete(counts.keys().next().value!);
  }
}
