import * as dimensional from 'mcp-spans/dimensional';
import { expect, test } from 'vitest';
import { mayTell } from '../../dist/answers/success/line.js';
import { BOOKS } from '../../dist/answers/wording/books.js';
import { isNeeded, Phrasebook } from '../../dist/answers/wording/phrasebook.js';
import { spelledOut } from '../../dist/answers/wording/words.js';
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

/** No phrase at all, and the phrase without each of its choices. */
function lessThan(phrase) {
  const slots = phrase.split(' ');
  const narrower = slots.flatMap((slot, index) => {
    const [choices, mark] = [slot.replace(/\?$/, '').split('|'), slot.endsWith('?') ? '?' : ''];
    const without = (choice) => slots.with(index, choices.filter((other) => other !== choice).join('|') + mark);
    return choices.length > 1 ? choices.map((choice) => [choice, without(choice).join(' ')]) : [];
  });
  return [['the row'], ...narrower];
}

function judged(row, example) {
  const { name, result } = callFor(row, example);
  const { errorReason, upstreamStatus, unflaggedError, isEmpty } = read({ result }, { name, outline: undefined });
  return String(isAboutFailures(row) ? [errorReason, upstreamStatus] : [unflaggedError, isEmpty]);
}

/** Runs with these rows in a book's place. */
function withRows(book, rows, run) {
  const whole = Object.fromEntries(Object.entries(book));
  Object.assign(book, new book.constructor(rows));
  try {
    return run();
  } finally {
    Object.assign(book, whole);
  }
}

/** For each row of each book, the slots that a text must fill, each as the starts of its choices. */
const needs = new Map(
  books.flatMap((book) =>
    book.rows.map((row) => {
      const slots = book instanceof Phrasebook ? row[1].split(' ').filter(isNeeded) : [row[1]];
      return [row, slots.map((slot) => slot.split('|').map((choice) => /[^-*']{1,4}/.exec(choice)[0]))];
    }),
  ),
);

/** Rebuilding a book for each choice would be slow, so it keeps only the rows that the examples could have. */
function rowsNear({ examples }, book) {
  const letters = `${examples.join()} ${spelledOut(examples.join())} nnn`.toLowerCase().replaceAll(' ', '');
  return book.rows.filter((row) => needs.get(row).every((starts) => starts.some((start) => letters.includes(start))));
}

/** The parts of a row that none of its examples would miss. */
function needlessIn(row) {
  const isIt = ([verdict, phrase]) => verdict === row.verdict && phrase === row.phrase;
  const holders = books.filter(({ rows }) => rows.some(isIt)).map((book) => [book, rowsNear(row, book)]);
  const before = new Map(row.examples.map((example) => [example, judged(row, example)]));
  const changesNothing = (phrase, examples, [[book, rows] = [], ...others] = holders) => {
    if (!book) return examples.every((example) => judged(row, example) === before.get(example));
    const changed = rows.flatMap((each) => (!isIt(each) ? [each] : phrase ? [[row.verdict, phrase]] : []));
    return withRows(book, changed, () => changesNothing(phrase, examples, others));
  };
  if (!changesNothing(row.phrase, row.examples)) return ['depends on a row that was left out'];
  return lessThan(row.phrase).flatMap(([part, phrase]) => {
    // The example that uses a choice is the one that will miss it.
    const uses = (example) => example.toLowerCase().includes(part.slice(0, 4));
    const examples = row.examples.toSorted((a, b) => uses(b) - uses(a));
    return changesNothing(phrase, examples) ? part : [];
  });
}

test('no row, and no choice of a word in one, is needless or hidden by another', () => {
  const needless = PHRASE_ROWS.flatMap((row) =>
    needlessIn(row).map((part) => `${row.verdict}: ${row.phrase}: ${part}`),
  );
  expect(needless).toEqual([]);
});

test('the quick test for JSON hides no example', () => {
  const written = PHRASE_ROWS.flatMap(({ examples }) => examples).filter((example) => example.startsWith('{"'));
  const verdictsOn = (result) => ['unflaggedError', 'isEmpty'].map((name) => read({ result })[name]).join();
  const unfiltered = (example) => verdictsOn({ content: [], structuredContent: JSON.parse(example) });
  expect(written.filter((example) => verdictsOn(text(example)) !== unfiltered(example))).toEqual([]);
});

test.each(['Saved the file', 'Found 3 files', '305.0', '✅ Sent to the server', '订单已发送'])(
  'the quick test for words spares %j the phrases',
  (answer) => expect(mayTell(answer)).toBe(false),
);
