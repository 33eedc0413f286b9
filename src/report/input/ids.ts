export const TRACE_ID_DIGITS = 32;
export const SPAN_ID_DIGITS = 16;

const UNSET = /^0*$/;

/** In lower-case hex, or empty if unset. Tempo gives ids in base64, and it and Jaeger may drop leading zeros. */
export function idOf(value: unknown, digits: number): string {
  if (typeof value !== 'string') return '';
  // Neither 8 nor 16 bytes are a multiple of three, so their base64 always ends in padding.
  const hex = value.endsWith('=') ? Buffer.from(value, 'base64').toString('hex') : value.toLowerCase();
  return UNSET.test(hex) ? '' : hex.padStart(digits, '0');
}
