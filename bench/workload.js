const STATUSES = ['open', 'paid', 'shipped', 'returned'];
const CITIES = ['berlin', 'lisbon', 'oslo', 'kyoto', 'quito'];

/** About 200 B, different for every `call`. */
export const argumentsFor = (call) => ({
  customer_id: `cus_${(call * 7919).toString(36)}`,
  query: `late orders for account ${call}`,
  email: `buyer${call}@example.com`,
  filters: { status: STATUSES[call % 4], since: `2026-0${1 + (call % 9)}-1${call % 10}`, min_total: call % 500 },
  sort: 'created_at',
  limit: 14,
});

const recordFor = (number) => ({
  id: `ord_${(number * 104_729).toString(36)}`,
  status: STATUSES[number % 4],
  total: (number % 9000) / 10,
  depot: CITIES[number % 5],
  email: `b${number % 9973}@example.com`,
});

/** 14 records, about 1.4 KB, different for every `call`. */
export const recordsFor = (call) => JSON.stringify(Array.from({ length: 14 }, (_, at) => recordFor(call * 14 + at)));

/** The same kind of records, to about this many bytes. */
export function recordsOfSize(bytes) {
  const count = Math.round(bytes / JSON.stringify(recordFor(50_000)).length);
  return JSON.stringify(Array.from({ length: count }, (_, at) => recordFor(at)));
}

export const resultOf = (text) => ({ content: [{ type: 'text', text }] });
