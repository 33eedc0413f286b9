import { createHash, createHmac } from 'node:crypto';
import { argsHash, scrub } from 'mcp-spans';
import { describe, expect, test } from 'vitest';
import { CARD, EMAIL, TOKEN } from '../support/canaries.js';

const nested = (depth) => JSON.parse(`${'{"a":['.repeat(depth / 2)}1${']}'.repeat(depth / 2)}`);
const cycle = {};
Object.assign(cycle, { left: cycle, right: cycle });

test.each([
  ['a 10 MB string', () => 'ab,'.repeat(3_500_000)],
  ['100,000 keys', () => Object.fromEntries(Array.from({ length: 100_000 }, (_, at) => [`k${at}`, at]))],
  ['100,000 levels', () => nested(100_000)],
  ['100,000 levels in a string', () => ({ ref: '['.repeat(100_000) })],
  ['a cycle', () => cycle],
  ['a throwing getter', () => Object.defineProperty({}, 'a', { enumerable: true, get: () => JSON.parse('') })],
  ['four-byte letters', () => Array(20).fill('😀,'.repeat(300))],
  ['control characters', () => Array(20).fill('\u0001'.repeat(500))],
])('%s gives flagged, well-formed JSON within 4,096 bytes', (_, make) => {
  const { json, truncated } = scrub(make());
  expect(Buffer.byteLength(json)).toBeLessThanOrEqual(4096);
  expect(JSON.stringify(JSON.parse(json))).toBe(json);
  expect([truncated, json.isWellFormed()]).toEqual([true, true]);
});

test('text that was encoded twice settles in one pass', () => {
  expect(scrub({ max_tokens: JSON.stringify(JSON.stringify('{"')) }).json).toBe('{"max_tokens":"[secret]"}');
});

test('values that JSON lacks', () => {
  expect(scrub({ big: 12n, missing: undefined, nan: NaN, bytes: Buffer.from(EMAIL) }).json).toBe(
    '{"big":"12","nan":null,"bytes":"[redacted]"}',
  );
});

test.each([
  ['alone', (list) => list, (list) => list],
  [
    'in an object',
    (rows) => ({ tags: ['a', 'b'], rows, total: 1 }),
    (rows) => ({ tags: ['a', 'b'], rows, '[cut]': true }),
  ],
])('JSON too long to parse keeps the first items of a list %s', (_, around, expected) => {
  const rows = Array.from({ length: 2000 }, (_, at) => ({ at, sizes: [1, 2] }));
  const { json, truncated } = scrub({ data: JSON.stringify(around(rows)) });
  expect([JSON.parse(JSON.parse(json).data), truncated]).toEqual([expected(rows.slice(0, 20)), true]);
});

test('reads no more of a long list than it keeps', () => {
  let reads = 0;
  const list = new Proxy(Array(100_000).fill(1), { get: (target, key) => (reads++, target[key]) });
  expect(JSON.parse(scrub(list).json)).toHaveLength(20);
  expect(reads).toBeLessThan(200);
});

test.each([
  ['text that is masked away', (at) => `${at}@${'a@b.cd,'.repeat(300)}`],
  ['broken JSON', (at) => `[${at},${'{"a":"b b b b b b b b b b",'.repeat(600)}`],
  ['SQL', (at) => `select * from t${at} where a = '${'a, '.repeat(600)}'`],
])('stops reading %s long before the body is full, and says so', (_, cell) => {
  let reads = 0;
  const row = new Proxy(Array(20).fill(), {
    get: (target, key) => (/^\d/.test(String(key)) ? (reads++, cell(key)) : target[key]),
  });
  const { json, truncated } = scrub(Array(20).fill(row));
  expect([truncated, json.endsWith('"[cut]"]]')]).toEqual([true, true]);
  expect(reads).toBeLessThan(50);
});

test('a body of ordinary records is cut for its size, not for the reading', () => {
  const record = (at) => ({
    id: `PAY-${1400 + at}`,
    url: `https://api.example.com/v2/payments/${at}?expand=all`,
    state: 'In Review',
    at: '2026-03-02 09:00:00',
  });
  const { json } = scrub({
    open: Array.from({ length: 20 }, (_, at) => record(at)),
    closed: Array.from({ length: 20 }, (_, at) => record(20 + at)),
  });
  expect(json.length).toBeGreaterThan(3_900);
});

test.each([EMAIL, TOKEN, CARD].map((secret, at) => [at, secret]))(
  'secret %i across a cut leaves no fragment',
  (_, secret) => {
    for (const cutAt of [512, 640, 1024]) {
      for (let length = cutAt - 50; length < cutAt + 5; length++) {
        expect(scrub({ ref: `${','.repeat(length)}${secret}${','.repeat(3000)}` }).json).not.toContain(
          secret.slice(0, 4),
        );
      }
    }
  },
);

describe('argsHash', () => {
  const sha = (text) => createHash('sha256').update(text).digest('hex').slice(0, 12);

  test.each([
    [undefined, '{}'],
    [{ b: { d: 1, c: [{ f: 1, e: 2 }] }, a: null }, '{"a":null,"b":{"c":[{"e":2,"f":1}],"d":1}}'],
    [{ 10: 1, 9: 2, '\u{1F600}': 3, '\uFB33': 4 }, '{"10":1,"9":2,"\u{1F600}":3,"\uFB33":4}'],
    [{ n: [1e21, 1e-7, -0, 4.5], skipped: undefined }, '{"n":[1e+21,1e-7,0,4.5]}'],
    [JSON.parse('{"__proto__":{"a":1},"toJSON":1}'), '{"__proto__":{"a":1},"toJSON":1}'],
  ])('hashes %j in canonical form', (args, canonical) => {
    expect(argsHash(args)).toBe(sha(canonical));
    expect(argsHash(args, 'key')).toBe(createHmac('sha256', 'key').update(canonical).digest('hex').slice(0, 12));
  });

  test.each([1, 63, 64, 65, 200])('is HMAC-SHA-256 under a key of %i bytes, for any length of text', (length) => {
    const key = Uint8Array.from({ length }, (_, at) => at * 7);
    for (const text of ['', 'é😀', '語'.repeat(1_363), '語'.repeat(1_364), 'a'.repeat(9_000)]) {
      expect(argsHash(text, key)).toBe(
        createHmac('sha256', key).update(JSON.stringify(text)).digest('hex').slice(0, 12),
      );
    }
  });

  test('sorts few keys and many alike, and refuses a cycle', () => {
    for (const count of [12, 13]) {
      const keys = Array.from({ length: count }, (_, at) => `k${(at * 5) % count}`);
      const object = Object.fromEntries(keys.map((key) => [key, 'a"\n']));
      expect(argsHash(object)).toBe(sha(JSON.stringify(object, keys.toSorted())));
    }
    expect(() => argsHash(cycle)).toThrow(/cycle/);
  });

  test('survives any depth that JSON.parse accepts', () => {
    expect(argsHash(nested(200_000))).toBe(sha(`${'{"a":['.repeat(100_000)}1${']}'.repeat(100_000)}`));
  });
});

test.each([{ fields: ['tier'] }, { redact: { patterns: ['gold'] } }])(
  'unusable options keep nothing: %j',
  (options) => {
    expect(scrub({ tier: 'gold' }, options)).toEqual({ json: '"[cut]"', truncated: true });
  },
);

test('harmless paths fill a body before the budget for reading runs out', () => {
  const rows = Array.from({ length: 20 }, () => Array.from({ length: 20 }, (_, at) => `shelf/row/item_${at}.txt`));
  for (const body of [{ rows }, { content: [{ type: 'text', text: JSON.stringify({ rows }) }] }]) {
    expect(scrub(body).json.length).toBeGreaterThan(3_900);
  }
});
