import type { AttributeValue, HrTime, TimeInput } from '@opentelemetry/api';
import { epochMsOf, toHrTime } from '../telemetry/clock.js';

/** The year 2001. No process has been running for that many milliseconds. */
const EARLIEST_EPOCH_MS = 1e12;

const isScalar = (value: unknown): boolean => ['string', 'number', 'boolean'].includes(typeof value);

/** What an attribute may hold: a scalar, or a list of scalars of one type, perhaps with gaps. A list is copied. */
export function attributeValueOf(value: unknown): AttributeValue | undefined {
  if (!Array.isArray(value)) return isScalar(value) ? (value as AttributeValue) : undefined;
  const items = value.filter((item) => item !== null && item !== undefined);
  return items.every((item) => isScalar(item) && typeof item === typeof items[0]) ? [...value] : undefined;
}

export function isTime(input: unknown): input is TimeInput {
  return typeof input === 'number' || input instanceof Date || Array.isArray(input);
}

/** A number is milliseconds since the epoch, or a reading of `performance.now()`. Default: now. */
export function timeOf(input: TimeInput = performance.now()): HrTime {
  if (Array.isArray(input)) return input;
  return toHrTime(typeof input === 'number' && input < EARLIEST_EPOCH_MS ? epochMsOf(input) : Number(input));
}

export function between([startSeconds, startNanos]: HrTime, [endSeconds, endNanos]: HrTime): HrTime {
  const borrows = endNanos < startNanos ? 1 : 0;
  return [endSeconds - startSeconds - borrows, endNanos - startNanos + borrows * 1e9];
}
