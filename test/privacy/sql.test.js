import fc from 'fast-check';
import { scrub } from 'mcp-spans';
import { describe, expect, test } from 'vitest';
import { EMAIL, PASSWORD, TOKEN } from '../support/canaries.js';

// For a long run: FUZZ_RUNS=100000 FUZZ_SEED=2 npx vitest run test/privacy/sql --testTimeout=0
const RUNS = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 400) };

const masked = (query, redact) => JSON.parse(scrub({ query }, { redact }).json).query;

function becomes(cases) {
  test.each(cases)('%j', (statement, expected = statement) => {
    expect(masked(statement)).toBe(expected);
    expect(masked(expected)).toBe(expected);
  });
}

describe('what shows why a statement failed stays', () => {
  becomes([
    ['SELECT table_name, engine FROM information_schema.tables WHERE table_schema = DATABASE()'],
    ['SHOW TABLES'],
    ['DESCRIBE order_items'],
    ['PRAGMA table_info(orders)'],
    ['select id from users'],
    ['SELECT * FORM orders'],
    ['SELECT id, FROM orders'],
    ['SELECT s.token FROM users u JOIN sessions s ON s.user_id = u.id'],
    ['SELECT * FROM orders WHERE status = shipped'],
    ['SELECT tier, count(*) FROM customers c JOIN orders o ON o.customer_id = c.id WHERE c.email = $1'],
    ['SELECT * FROM lineitem, part WHERE l_partkey = p_partkey AND note = :note'],
    ['SELECT "FirstName", SUM("Total") AS "Total Sales" FROM "Customer" c JOIN "Invoice" i ON i."Id" = c."Id"'],
    ['INSERT INTO "Customer" ("CustomerId", "SupportRepId") SELECT max("CustomerId"), NULL FROM "Customer"'],
    ['SELECT [Order Date], `group` FROM [dbo].[Orders]'],
    ['ALTER TABLE posts ENABLE ROW LEVEL SECURITY; GRANT SELECT ON posts TO analytics_user;'],
    ['CREATE INDEX CONCURRENTLY IF NOT EXISTS idx_paid ON payment (paid_at DESC)'],
    ['CREATE POLICY own_rows ON posts FOR UPDATE USING (author_id = current_user_id())'],
    [
      'SELECT id FROM t WHERE "createdAt" > 7 ORDER BY "rank"',
      'SELECT id FROM t WHERE "createdAt" > ? ORDER BY "rank"',
    ],
    ['SELECT TOP 5 round(avg(total), 2)::numeric FROM t', 'SELECT TOP ? round(avg(total), ?)::numeric FROM t'],
    [
      "-- late ones\nWITH late AS (\n  SELECT id FROM t WHERE meta #>> '{a}' = 'x'\n) /* all */ SELECT * FROM late",
      'WITH late AS ( SELECT id FROM t WHERE meta #>> ? = ? ) SELECT * FROM late',
    ],
    [
      "insert into t (a, b) values (1, 'x') on conflict (a) do update set b = excluded.b",
      'insert into t (a, b) values (?, ?) on conflict (a) do update set b = excluded.b',
    ],
    ['EXPLAIN (ANALYZE) DELETE FROM carts WHERE id = 4', 'EXPLAIN (ANALYZE) DELETE FROM carts WHERE id = ?'],
  ]);
});

describe('a literal becomes ?', () => {
  const literals = String.raw`'it''s' | 'a\\' | E'it\'s' | N'ü' | X'1F' | b'01' | U&'d\0061' | _utf8'a' | $$it's$$
    | $fn$ a $$ b $fn$ | q'[it's]' | nq'!a'b!' | '''a''' | """a b""" | '''' | "Ifeoma" | "open" | 4111 | 1.5e-3 | .5
    | 0xFF | 1_000`.split(/\s+\| /);
  becomes(literals.map((text) => [`UPDATE t SET a = ${text} WHERE b = c`, 'UPDATE t SET a = ? WHERE b = c']));
});

describe('text in double quotes stays only where it must be a name', () => {
  becomes([
    ['SELECT "sunshine", concat("a", "b") FROM t', 'SELECT ?, concat(?, ?) FROM t'],
    ['SELECT "Okonkwo" FROM "t" WHERE "a" IN ("open", "b c")', 'SELECT ? FROM "t" WHERE "a" IN (?, ?)'],
    ['SELECT * FROM t WHERE a IS DISTINCT FROM "open"', 'SELECT * FROM t WHERE a IS DISTINCT FROM ?'],
    ['SELECT trim(BOTH ? FROM "open") FROM t', 'SELECT trim(BOTH ? FROM ?) FROM t'],
    ['SELECT * FROM "t" WHERE a BETWEEN "low" AND "high"', 'SELECT * FROM "t" WHERE a BETWEEN ? AND ?'],
    ['SELECT * FROM "/home/ikalu/a.csv"', 'SELECT * FROM ?'],
  ]);
});

describe('what cannot be read with certainty goes from there on', () => {
  const WHERE = 'SELECT a FROM t WHERE b =';
  becomes([
    ...[
      String.raw`'C:\' AND c = 'open'`,
      String.raw`'it\'s' AND c = 'open'`,
      "'O'Brien' AND c = 'open door'",
      "'x AND c = ' open'",
      "'the boys' open toys'",
      "'''it's' open'''",
      '$a$ open',
    ].map((rest) => [`${WHERE} ${rest}`, `${WHERE} ? [redacted]`]),
    ...["# it's\nopen'", "--it's\nopen'", '/* /* */ open', "/* /* */ '*/ open'", '‘open’', '{open}'].map((rest) => [
      `${WHERE} ${rest}`,
      `${WHERE} [redacted]`,
    ]),
    ['SELECT * FROM #late WHERE a = 1', 'SELECT * FROM [redacted]'],
  ]);
});

describe('a value without quotes goes', () => {
  becomes([
    [`SELECT * FROM t WHERE a = ${EMAIL}`, 'SELECT * FROM t WHERE a = ?'],
    ...[TOKEN, PASSWORD, 'Ifeoma', 'Ifeoma Okonkwo', 'ikalu.open', 'ikalu-open-7'].map((value) => [
      `SELECT * FROM t WHERE a = ${value}`,
      'SELECT * FROM t WHERE a = [redacted]',
    ]),
    ['UPDATE t SET password = open, first_name = May', 'UPDATE t SET password = [redacted], first_name = [redacted]'],
    ['INSERT INTO t VALUES (open, now(), NULL)', 'INSERT INTO t VALUES ([redacted], now(), NULL)'],
    ['SELECT * FROM (VALUES (open)) t', 'SELECT * FROM (VALUES ([redacted])) t'],
    ['SELECT * FROM /home/ikalu/a.csv', 'SELECT * FROM [redacted]'],
    ['SELECT Ifeoma Okonkwo, a FROM t', 'SELECT [redacted] [redacted], a FROM t'],
    ['CREATE USER ikalu IDENTIFIED BY open', 'CREATE USER [redacted] IDENTIFIED BY [redacted]'],
    ['ALTER USER app_user IDENTIFIED BY "open" REPLACE key', 'ALTER USER app_user IDENTIFIED BY ? REPLACE [redacted]'],
    ['ALTER ROLE app_user WITH PASSWORD open', 'ALTER ROLE app_user WITH PASSWORD [redacted]'],
    ['COPY t (a, b) FROM stdin;\n1\topen\n\\.', 'COPY t (a, b) FROM stdin [redacted]'],
    ['INSERT INTO t FORMAT CSV open,door', 'INSERT INTO t FORMAT [redacted]'],
  ]);
});

describe('prose is not SQL', () => {
  becomes([
    ...[
      'select a nice gift from ifeoma',
      'select milk, eggs from ifeoma',
      'select items from cart and send to support',
      'Select all from the list',
      'SELECT Ifeoma for promotion',
      'Delete from Ifeoma',
      'update ifeoma on the set list',
      'UPDATE Ifeoma is in hospital',
      'create user stories for checkout (ifeoma owns this)',
      'create table for dinner',
      'drop table tennis lessons',
      'with love from ifeoma',
      'describe insomnia',
      'describe ifeoma.jpg',
      'show /home/ikalu/a.png',
      'CALL Ifeoma',
      'grant access to ifeoma',
      'set alarm to seven',
    ].map((text) => [text, '[redacted]']),
    ['SELECT * FROM t; update me when ifeoma is back', 'SELECT * FROM t; [redacted]'],
    ['SELECT * FROM t WHERE ifeoma lives alone', 'SELECT * FROM t WHERE [redacted]'],
    ['SELECT * FROM staff who left early', 'SELECT * FROM staff [redacted]'],
  ]);
});

test('a long statement is cut between tokens, and says so', () => {
  const { json, truncated } = scrub({ query: `SELECT ${'total, '.repeat(900)}'${PASSWORD}' FROM t` });
  expect(JSON.parse(json).query).toMatch(/^SELECT (?:total, ){280,292}\[cut\]$/);
  expect(truncated).toBe(true);
  expect(masked(`SELECT * FROM t WHERE a = '${'open door '.repeat(900)}'`)).toBe('SELECT * FROM t WHERE a = ? [cut]');
});

test('the user’s rules remove names, or the whole statement', () => {
  const query = "SELECT ward FROM acme.falcon_plans WHERE a = 'x'";
  expect(masked(query, { patterns: [/acme\.\w+/] })).toBe('SELECT ward FROM [redacted] WHERE a = ?');
  expect(masked(query, { fields: ['query'] })).toBe('[redacted]');
  expect(masked(query, { allowFields: ['limit'] })).toBe('[redacted]');
  expect(masked('SELECT * FROM mrn_77419', { allowFields: ['query'] })).toBe('SELECT * FROM [redacted]');
});

describe('with planted values', () => {
  /** A common word, which no rule would take for anything: only the reading of the statement can remove it. */
  const CANARY = 'garden';
  const piece = fc.constantFrom(
    ...String.raw`' '' " "" \ \\ \' -- # /* */ $$ $t$ ] ; ) , = FROM`.split(' '),
    ' ',
    '\n',
  );
  const content = fc
    .tuple(fc.array(piece, { maxLength: 3 }), fc.array(piece, { maxLength: 3 }))
    .map(([before, after]) => [CANARY, ...before, ` ${CANARY} `, ...after, CANARY].join(''));
  const doubled = (quote) => (text) => quote + text.replaceAll(quote, quote + quote) + quote;
  const escaped = (text) => text.replace(/['"\\]/g, '\\$&');
  const QUOTINGS = [
    doubled("'"),
    doubled('"'),
    (text) => `N${doubled("'")(text)}`,
    (text) => `'${escaped(text)}'`,
    (text) => `"${escaped(text)}"`,
    (text) => `E'${escaped(text)}'`,
    (text) => `$body$${text}$body$`,
    (text) => `q'{${text}}'`,
    (text) => `'''${text.replaceAll('\\', '\\\\').replaceAll("''", "'\\ '")}'''`,
  ];
  const COMMENTS = [
    () => '',
    (text) => `-- ${text.replaceAll('\n', ' ')}\n`,
    (text) => `# ${text.replaceAll('\n', ' ')}\n`,
    (text) => `/* ${text.replaceAll('*', '')} /* ${CANARY} */ ${CANARY} */`,
  ];
  const made = (makers) => fc.tuple(fc.constantFrom(...makers), content).map(([make, text]) => make(text));
  const statement = fc
    .tuple(
      fc.constantFrom(
        'SELECT a, @ FROM falcon ~ WHERE b = @ AND c LIKE @',
        'SELECT * FROM "falcon" WHERE "b" IN (@, @) ~ ORDER BY c',
        '~ INSERT INTO falcon (a, b) VALUES (@, lower(@)), (@, 7)',
        'UPDATE falcon SET a = @ ~ WHERE b BETWEEN @ AND @; DELETE FROM t WHERE c <> @',
        'CREATE TABLE falcon (a text DEFAULT @, ~ b enum(@, @))',
      ),
      fc.array(made(QUOTINGS), { minLength: 4, maxLength: 4 }),
      made(COMMENTS),
    )
    .map(([form, literals, comment]) => form.replace(/[@~]/g, (gap, at) => (gap === '~' ? comment : literals[at % 4])));
  const rules = fc.constantFrom(undefined, { patterns: [/falcon/] }, { fields: ['b'] }, { allowFields: ['query'] });

  test('no literal or comment survives, under any rules, and a second scrub changes nothing', () => {
    let understood = 0;
    const property = fc.property(statement, rules, (query, redact) => {
      const output = masked(query, redact);
      expect(output).not.toContain(CANARY);
      if (redact?.patterns) expect(output).not.toContain('falcon');
      expect(masked(output, redact)).toBe(output);
      if (output.includes('?')) understood += 1;
    });
    fc.assert(property, RUNS);
    expect(understood).toBeGreaterThan(RUNS.numRuns / 2);
  });

  test('a statement that ends anywhere shows no more, nor does one that has lost a quote', () => {
    const query = `SELECT * FROM t WHERE a = '${CANARY}' AND b IN (' ${CANARY} ', '(${CANARY})') OR c = '${CANARY}'`;
    for (let at = 0; at < query.length; at++) {
      expect(masked(query.slice(0, at))).not.toContain(CANARY.slice(0, 3));
      if (query[at] === "'") expect(masked(query.slice(0, at) + query.slice(at + 1))).not.toContain(CANARY);
    }
  });

  test('any jumble of tokens settles in one scrub, and is not given up on', () => {
    const token = fc.oneof(
      piece,
      fc.constantFrom(...'( . * ? [ ` @ 7 a Ifeoma "b" password [cut] [redacted]'.split(' ')),
      fc.constantFrom(' WHERE ', ' AND ', ' VALUES ', ' SELECT ', ' AS ', ' BY ', ' IN '),
    );
    const property = fc.property(fc.array(token, { maxLength: 14 }), rules, (tokens, redact) => {
      const output = masked(`SELECT * FROM t ${tokens.join('')}`, redact);
      expect(output).toBeTypeOf('string');
      expect(masked(output, redact)).toBe(output);
    });
    fc.assert(property, RUNS);
  });
});
