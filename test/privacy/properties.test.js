import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { scrub } from 'mcp-spans';
import { expect, test } from 'vitest';
import { canariesIn, CARD, EMAIL, PASSWORD, PHONE, TOKEN } from '../support/canaries.js';

// For a long run: FUZZ_RUNS=200000 FUZZ_SEED=2 npx vitest run test/privacy/properties --testTimeout=0
const RUNS = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 500) };

const PIECES = [
  ...`password token name value key text type content email user code max_tokens id columns rows first path newValue secret_name`.split(
    ' ',
  ),
  ...`= : @ . , - _ / ? & # + % %40 %20 " ' \\ { } [ ] < > ( ) :// -- [secret] [cut] 0 12 415 4111 2026 a Z é 你好`.split(
    ' ',
  ),
  ' ',
  '\n',
  '\u00a0',
  '\ud83d',
  'Bearer ',
  'the cat ',
  'example.com',
  '8.8.',
  'mysql -p',
  ...'Okonkwo|ikalu|Dr. |/home/|AUTH |select a from |.pdf|filter|command|salary|login'.split('|'),
  'name,dob\n',
  '48.8583',
  'x9Kq'.repeat(6),
  ','.repeat(250),
];
const text = fc.oneof(
  fc.array(fc.constantFrom(...PIECES), { maxLength: 12 }).map((pieces) => pieces.join('')),
  fc.constantFrom(...PIECES),
  fc.string({ unit: 'binary' }),
);
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { depthSize: 'small' },
    fc.oneof(text, fc.integer(), fc.double(), fc.boolean(), fc.constant(null)),
    fc.array(tie('value'), { maxLength: 6 }),
    fc.dictionary(text, tie('value'), { maxKeys: 6 }),
    tie('value').map((inner) => JSON.stringify(inner)),
  ),
}));

const edge = fc.constantFrom(' ', '\n', ',', '"', '(', '<', ';', '|');
const canary = fc.oneof(
  fc
    .tuple(text, edge, fc.constantFrom(EMAIL, TOKEN, CARD, PHONE), edge, text)
    .map(([before, open, secret, close, after]) => `${before}x${open}${secret}${close}x${after}`),
  fc.constantFrom(Number(CARD), { password: PASSWORD }, { name: 'api_key', value: PASSWORD }, `?token=${PASSWORD}`),
);
const hidingPlace = fc.oneof(
  fc.tuple(value, value).map(([before, after]) => (inner) => [before, inner, after]),
  fc.tuple(text, text, value).map(([key, otherKey, other]) => (inner) => ({ [otherKey]: other, [key]: inner })),
  fc.constant((inner) => JSON.stringify(inner)),
  fc.constant((inner) => (typeof inner === 'string' ? { [inner]: 1 } : [inner])),
  fc.constant((inner) => ({ content: [{ type: 'text', text: JSON.stringify(inner) }] })),
);

test('is deterministic, bounded and idempotent, and leaves its input alone', () => {
  const property = fc.property(value, (input) => {
    const before = JSON.stringify(input);
    const { json } = scrub(input);
    expect(JSON.stringify(input)).toBe(before);
    expect(scrub(input).json).toBe(json);
    expect(Buffer.byteLength(json)).toBeLessThanOrEqual(4096);
    expect(scrub(JSON.parse(json)).json).toBe(json);
  });
  fc.assert(property, RUNS);
});

test('never throws, whatever it is given', () => {
  const anything = fc.anything({
    withBigInt: true,
    withDate: true,
    withMap: true,
    withTypedArray: true,
    withBoxedValues: true,
  });
  fc.assert(
    fc.property(anything, (input) => JSON.parse(scrub(input).json) !== undefined),
    RUNS,
  );
});

test('a canary never survives, wherever it is planted', () => {
  const property = fc.property(canary, fc.array(hidingPlace, { maxLength: 5 }), (secret, places) => {
    expect(canariesIn(scrub(places.reduce((inner, hide) => hide(inner), secret)).json)).toEqual([]);
  });
  fc.assert(property, RUNS);
});

test.each([{ name: 'password:x' }, { newValue: '', id: 'Bearer abc123' }])('is idempotent on %j', (input) => {
  const { json } = scrub(input);
  expect(scrub(JSON.parse(json)).json).toBe(json);
});

test('an IBAN goes wherever it stands, but a random id is not taken for one', () => {
  const glued = ['x', '_', '-', '0'].flatMap((glue) =>
    [
      'de89370400440532013000',
      'BE68539007547034',
      'MT84MALT011000012345MTLCAST001S',
      'BF42BF0840101300463574000390',
    ].map((iban) => glue + iban + glue),
  );
  expect(glued.filter((value) => !scrub({ value }).json.includes('[iban]'))).toEqual([]);

  const ids = Array.from({ length: 10_000 }, (_, index) => createHash('md5').update(`${index}`).digest('hex'));
  const uuids = ids.map((id) => id.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'));
  expect([...ids, ...uuids].filter((id) => !scrub({ path: `/jobs/${id}` }).json.includes(id))).toEqual([]);
});
