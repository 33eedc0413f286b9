import * as dimensional from 'mcp-spans/dimensional';
import { expect, test } from 'vitest';
import { BOOKS } from '../../dist/answers/wording/books.js';
import { REASONS } from '../../dist/methods/outcome.js';
import { read, text } from './read.js';
import { PHRASE_ROWS } from './rows.js';
import { served, verdictOf } from './served.js';

const SENSES = {
  failed: 'error failure lack remedy',
  empty: 'none lead_in bad_news frame',
  'failed or empty': 'apology advice',
  neither: 'no_error no_failure finding good_news done',
};
/** For each table of names, what its examples come to, and the roles for which they come to the opposite. */
const NAMES = {
  FAILURE_MEMBERS: { neither: 'identity date record', failed: '*' },
  VALUES: { neither: 'fine', failed: 'failed', empty: 'none' },
  ENVELOPE_MEMBERS: { neither: 'acknowledgement side settings identity', empty: '*' },
  VERBS: { empty: 'reads may_read', neither: '*' },
};

const isAboutFailures = ({ verdict, table }) =>
  !NAMES[table] && (REASONS.includes(verdict) || /status|reason/.test(verdict));

function callFor(row, example) {
  if (row.table === 'VERBS') return { name: example.replaceAll(' ', '_'), result: text('[]') };
  return { result: text(example, isAboutFailures(row) && { isError: true }) };
}

function isRight(row, attributes) {
  const { verdict, table } = row;
  if (isAboutFailures(row)) {
    if (!verdict.endsWith('status')) return (attributes.error_reason ?? 'no_reason') === verdict;
    return (attributes.upstream_status === undefined) === (verdict === 'no_status');
  }
  const fits = ([, roles]) => roles === '*' || roles.split(' ').includes(verdict);
  return Object.entries(NAMES[table] ?? SENSES)
    .find(fits)[0]
    .includes(verdictOf(attributes));
}

const books = Object.values(BOOKS).map((book) => book());
const keyOf = ([verdict, phrase]) => `${verdict}: ${phrase}`;

test('every row has an example, and is in a book', () => {
  const inBooks = new Set(books.flatMap(({ rows }) => rows.map(keyOf)));
  expect(new Set(PHRASE_ROWS.map(({ verdict, phrase }) => keyOf([verdict, phrase])))).toEqual(inBooks);
  expect(PHRASE_ROWS.filter(({ phrase }) => phrase.length > 90)).toEqual([]);
});

test("every example gets its row's verdict, from a server's reply to the exported span", async () => {
  const cases = PHRASE_ROWS.flatMap((row) => row.examples.map((example) => ({ row, example })));
  const spans = await served(
    cases.map(({ row, example }) => callFor(row, example)),
    { entry: dimensional },
  );
  const wrong = cases.flatMap(({ row, example }, index) => {
    const { error_reason: reason = verdictOf(spans[index]) } = spans[index];
    return isRight(row, spans[index]) ? [] : `${row.verdict}: ${row.phrase}: ${JSON.stringify(example)} is ${reason}`;
  });
  expect(wrong).toEqual([]);
});

/** No phrase at all, and the phrase without each of its choices and each word that may be left out. */
function lessThan(phrase) {
  const slots = phrase.split(' ');
  const narrower = slots.flatMap((slot, index) => {
    const [choices, mark] = [slot.replace(/\?$/, '').split('|'), slot.endsWith('?') ? '?' : ''];
    const without = (choice) => slots.with(index, choices.filter((other) => other !== choice).join('|') + mark);
    return choices.length > 1 ? choices.map((choice) => [choice, without(choice).join(' ')]) : [];
  });
  return [['the row'], ...narrower];
}

function judged(row) {
  return row.examples.map((example) => {
    const { name, result } = callFor(row, example);
    const { errorReason, upstreamStatus, unflaggedError, isEmpty } = read({ result }, { name, outline: undefined });
    return isAboutFailures(row) ? [errorReason, upstreamStatus] : [unflaggedError, isEmpty];
  });
}

/** Runs with a row replaced or left out, in every book that has it. */
function withPhrase({ verdict, phrase }, other, run) {
  const isIt = (row) => row[0] === verdict && row[1] === phrase;
  const holders = books
    .filter(({ rows }) => rows.some(isIt))
    .map((book) => [book, Object.fromEntries(Object.entries(book))]);
  for (const [book] of holders) {
    const rows = book.rows.flatMap((row) => (isIt(row) ? (other ? [[verdict, other]] : []) : [row]));
    Object.assign(book, new book.constructor(rows));
  }
  try {
    return run();
  } finally {
    for (const [book, whole] of holders) Object.assign(book, whole);
  }
}

test('no row, and no choice of a word in one, is needless or hidden by another', () => {
  const needless = PHRASE_ROWS.flatMap((row) => {
    const before = JSON.stringify(judged(row));
    const isNeedless = ([, phrase]) => withPhrase(row, phrase, () => JSON.stringify(judged(row)) === before);
    const parts = lessThan(row.phrase).filter(isNeedless);
    return parts.length > 0 ? `${row.verdict}: ${row.phrase}: ${parts.map(([part]) => part).join(', ')}` : [];
  });
  expect(needless).toEqual([]);
});
