import type { Span } from './span.js';

export const NO_FINGERPRINT = -1;
const END_OF_TEXT = 0x10000;

/** 53 bits that stand for up to three texts which are only ever compared, so that a million distinct ids need not be kept. */
export function fingerprint(text: string | undefined, second = '', third = ''): number {
  if (text === undefined) return NO_FINGERPRINT;
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  // Joining the texts first would cost more than all the rest.
  for (let part = 0; part < 3; part++) {
    const own = part === 0 ? text : part === 1 ? second : third;
    for (let at = 0; at <= own.length; at++) {
      low = Math.imul(low ^ (at < own.length ? own.charCodeAt(at) : END_OF_TEXT), 0x85ebca6b);
      low ^= low >>> 15;
      high = Math.imul(high ^ low, 0xc2b2ae35);
      high ^= high >>> 13;
    }
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** Half the size, for a text that is looked for and then compared in full. */
export function keyOf(text: string | undefined): number {
  return text === undefined ? 0 : fingerprint(text) >>> 0;
}

/** The same for every copy of a span. */
export function identityOf({ traceId, spanId }: Pick<Span, 'traceId' | 'spanId'>): number {
  return fingerprint(traceId, spanId);
}

/** The same for all that one service recorded of one trace. */
export function localTraceOf({ traceId, resource }: Span): number {
  return fingerprint(traceId, resource.service);
}
