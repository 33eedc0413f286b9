import type { Span } from './span.js';

export const NO_FINGERPRINT = -1;
const END_OF_TEXT = 0x10000;
const FNV_PRIME = 0x01000193;

/** The halves of the fingerprint that is being made. Joining its texts first would cost more than all the rest. */
const state = new Int32Array(2);

export function begin(): void {
  state[0] = 0x811c9dc5;
  state[1] = 0x9e3779b9;
}

/** The `tag` tells apart equal texts in different places. */
export function mix(text: string, tag = 0): void {
  let [low, high] = [state[0] as number, state[1] as number];
  for (let at = 0; at <= text.length; at++) {
    low = Math.imul(low ^ (at < text.length ? text.charCodeAt(at) : END_OF_TEXT + tag), 0x85ebca6b);
    low ^= low >>> 15;
    high = Math.imul(high ^ low, 0xc2b2ae35);
    high ^= high >>> 13;
  }
  state[0] = low;
  state[1] = high;
}

export function end(): number {
  return ((state[1] as number) >>> 11) * 2 ** 32 + ((state[0] as number) >>> 0);
}

/** 53 bits that stand for texts which are only ever compared, so that a million distinct ids need not be kept. */
export function fingerprint(text: string | undefined, second?: string, third?: string): number {
  if (text === undefined) return NO_FINGERPRINT;
  begin();
  mix(text);
  if (second !== undefined) mix(second, 1);
  if (third !== undefined) mix(third, 2);
  return end();
}

/** 32 bits, and quicker, for a text that is then compared in full or where a rare mistake does no harm. */
export function keyOf(text = ''): number {
  let key = 0;
  for (let at = 0; at < text.length; at++) key = Math.imul(key ^ text.charCodeAt(at), FNV_PRIME);
  return key >>> 0;
}

/** The same for every copy of a span. */
export function identityOf({ traceId, spanId }: Pick<Span, 'traceId' | 'spanId'>): number {
  return fingerprint(traceId, spanId);
}

/** The same for all that one service recorded of one trace. */
export function localTraceOf({ traceId, resource }: Span): number {
  return fingerprint(traceId, resource.service);
}
