// What `scrub` costs on ordinary bodies, and on the worst inputs known as a multiple of the 1.4 KB result.
import { scrub } from 'mcp-spans';
import { median, printTable } from './figures.js';
import { argumentsFor, recordsFor, recordsOfSize, resultOf } from './workload.js';

const ROUNDS = 11;
const ROUND_MS = 25;
const VARIANTS = 16;

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const fill = (unit, length) => unit.repeat(Math.ceil(length / unit.length)).slice(0, length);
/** Rows of cells under fields that no rule knows, so that every cell has to be read. */
const table = (cell) =>
  times(20, (row) => Object.fromEntries(times(30, (column) => [`c${column}`, cell(row * 30 + column)])));
const filled = (unit, length = 2_000) => table((at) => `${at} ${fill(unit, length)}`);
const nested = (depth, inner) => (depth === 0 ? inner : JSON.stringify(times(20, () => nested(depth - 1, inner))));

const ORDINARY = {
  '1.4 KB result': (call) => resultOf(recordsFor(call)),
  '200 B arguments': argumentsFor,
  'a statement': (call) => ({
    sql: `SELECT o.id, c.tier FROM orders o JOIN customers c ON c.id = o.customer_id WHERE o.state = 'open' LIMIT ${call}`,
  }),
};

const WORST = {
  '3.7 MB of Japanese prose': () => filled('来週の会議は、資料の準備が間に合わないため延期します。', 2_050),
  'short Japanese cells': () => table((at) => `会議${at}室`),
  'English prose': () => filled('the parcel was left at the door, '),
  '1 MB of records': () => resultOf(recordsOfSize(1_000_000)),
  '10 MB string': () => ({ ref: fill('ab,', 10_000_000) }),
  'digit groups': () => filled('4111 1111 '),
  'dotted numbers': () => filled('1.2.3.4.'),
  'email addresses': () => filled('a@b.cd,'),
  assignments: () => filled('pw=1&'),
  'distinct labels': () => table((at) => times(200, (label) => `k${at}x${label}=1`).join('&')),
  'percent-encoding': () => filled('%E4%BC%9A%2540'),
  'full-width digits': () => filled('４１１１　'),
  'capitalised words': () => filled('Ab-Cde.Fgh_'),
  'file names': () => filled('Ab_cde.pdf,'),
  'home directories': () => filled('/home/abc'),
  'key characters': () => filled('aB3/xY9-'),
  'command lines': () => filled('mysql -p -a '),
  'escapes among commands': () => filled('AUTH (%41', 1_000),
  'paths of documents': () => times(20, () => ({ path: times(20, (at) => `/home/${fill('a.pdf\\', 200)}${at}`) })),
  'labels on many lines': () => times(20, () => ({ path: times(20, (at) => `/home/${fill('Zed=\n', 1_000)}${at}`) })),
  filters: () => times(20, (at) => ({ filter: `/home/${fill('12from ', 1_000)}${at}` })),
  SQL: () => table(() => `select ${fill("a, 'b' from c ", 2_000)}`),
  'SQL with distinct names': () =>
    table((at) => `SELECT ${times(300, (column) => `Col${at}x${column}`).join(',')} FROM t`),
  'SQL quotes and comments': () => table(() => `SELECT * FROM t WHERE ${fill(`/*/**/*/'''a' "b".c=d `, 4_000)}`),
  'sentences that start as SQL': () => table(() => `select ${fill('a_b.c, ', 4_000)}`),
  'lists of arguments': () => times(20, () => times(20, () => times(20, (at) => `-p${at % 9} -u a -p`))),
  'an environment': () => ({ env: table((at) => `${at}${fill('/ab1', 250)}`) }),
  'short cells, each masked': () => table((at) => `Zed${at % 10} Qorbel-${at}`),
  'distinct keys': (call) => times(20, (row) => Object.fromEntries(times(50, (at) => [`a${call}B${row}c${at}`, 1]))),
  'long keys': () => times(20, (row) => Object.fromEntries(times(50, (at) => [fill(`a${row}@b${at}.cd,`, 2_000), 1]))),
  'JSON inside JSON': () => table(() => nested(3, 1)),
  'broken JSON': () => table(() => fill('[{"a":"b",', 20_000)),
};

/** CPU time, so that other processes count for little. */
function microsecondsInOneRound(inputs) {
  const [start, until] = [process.cpuUsage(), performance.now() + ROUND_MS];
  let calls = 0;
  do scrub(inputs[calls++ % inputs.length]);
  while (performance.now() < until);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / calls;
}

// Keys are remembered, so an input that varies must not fit in that memory.
const variantsOf = (make) => times(make.length > 0 ? VARIANTS : 1, make);
const results = variantsOf(ORDINARY['1.4 KB result']);

/** Each round is set against one of the result just before it, so that a busy machine slows both. */
function measure([input, make]) {
  const inputs = variantsOf(make);
  const rounds = times(2 * ROUNDS, () => [microsecondsInOneRound(results), microsecondsInOneRound(inputs)]).slice(
    ROUNDS,
  );
  const ratio = median(rounds.map(([result, cost]) => cost / result));
  return [input, { µs: Math.round(median(rounds.map(([, cost]) => cost))), times: Number(ratio.toFixed(1)) }];
}

printTable(
  'Ordinary bodies, and how many times the 1.4 KB result',
  Object.fromEntries(Object.entries(ORDINARY).map(measure)),
);
const worst = Object.entries(WORST).map(measure);
printTable('The worst inputs known', Object.fromEntries(worst.toSorted(([, a], [, b]) => b.times - a.times)));
