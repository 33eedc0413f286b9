/** What stands in place of removed text. No rule changes a marker, which makes masking idempotent. */
export const MARKER = {
  secret: '[secret]',
  redacted: '[redacted]',
  email: '[email]',
  phone: '[phone]',
  card: '[card]',
  iban: '[iban]',
  ssn: '[ssn]',
  ip: '[ip]',
  cut: '[cut]',
} as const;

export type Marker = (typeof MARKER)[keyof typeof MARKER];

const ALL_MARKERS: ReadonlySet<string> = new Set(Object.values(MARKER));

export const ANY_MARKER = new RegExp(`\\[(?:${Object.keys(MARKER).join('|')})\\]`, 'g');

export function isMarker(text: string): boolean {
  return text.startsWith('[') && ALL_MARKERS.has(text);
}

/** A part of a string: its first index, and the index after its last. */
export type Range = readonly [start: number, end: number];

export interface Finding {
  readonly start: number;
  readonly end: number;
  readonly marker: Marker;
}
