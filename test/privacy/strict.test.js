import fc from 'fast-check';
import { scrub } from 'mcp-spans';
import { expect, test } from 'vitest';
import { EMAIL } from '../support/canaries.js';

const RUNS = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 400) };
const LISTED = ['status', 'order_id'];
const strictly = (value, allowFields = LISTED) => JSON.parse(scrub(value, { redact: { allowFields } }).json);

// The names that the default rules treat best, and some that only look listed.
const key = fc.oneof(
  fc.constantFrom(
    ...LISTED,
    ...'type text content id sha version name value code error rows columns query sid'.split(' '),
  ),
  fc.constantFrom('structuredContent', 'hiv_status', 'order_ids', 'status.x', 'Ward 7', 'mrn_77419', '77', '__proto__'),
);
const leaf = fc.oneof(
  fc.constantFrom(
    'text',
    'open',
    '',
    '42',
    'a1b2c3d4',
    '2026-01-02',
    'SELECT a FROM t',
    '1234567890123456789',
    '"{\\"',
  ),
  fc.integer(),
  fc.double({ noNaN: true, noDefaultInfinity: true }),
  fc.string(),
  fc.constantFrom(true, null),
);
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { depthSize: 'small' },
    leaf,
    fc.array(tie('value'), { maxLength: 4 }),
    fc.dictionary(key, tie('value'), { maxKeys: 5 }),
    tie('value').map((inner) => JSON.stringify(inner)),
    tie('value').map((inner) => ({ content: [{ type: 'text', text: JSON.stringify(inner) }] })),
  ),
}));

const MARKER = /^\[(?:redacted|secret|cut)\](?:#\d+)?$/;

/** Every key that is no plain identifier, and every string and number that stands directly under no listed field. */
function survivorsIn(output, field) {
  if (Array.isArray(output)) return output.flatMap((item) => survivorsIn(item, field));
  if (typeof output === 'boolean' || output === null || MARKER.test(typeof output === 'string' ? output : ''))
    return [];
  if (typeof output === 'object') {
    const oddKeys = Object.keys(output).filter((name) => !MARKER.test(name) && !/^[a-z_]+$/i.test(name));
    return [...oddKeys, ...Object.entries(output).flatMap(([name, member]) => survivorsIn(member, name))];
  }
  const isListed = LISTED.includes(field);
  try {
    return /^["[{]/.test(output) ? survivorsIn(JSON.parse(output), field) : isListed ? [] : [output];
  } catch {
    return isListed ? [] : [output];
  }
}

test('no value under an unlisted field survives, and a second scrub changes nothing', () => {
  const property = fc.property(value, (input) => {
    const output = strictly(input);
    expect(survivorsIn(output)).toEqual([]);
    expect(strictly(output)).toEqual(output);
  });
  fc.assert(property, RUNS);
});

test('that check finds what the default rules leave', () => {
  const input = { status: 'open', beds: [3], inner: '{"tier":"gold"}', 'a b': null };
  expect(survivorsIn(JSON.parse(scrub(input).json))).toEqual(['a b', 3, 'gold']);
});

test('a listed field keeps what the rules keep, in any case style and in lists', () => {
  expect(strictly({ orderId: ['o_1', EMAIL], STATUS: 7, paid: true, gone: null, inner: { status: 'open' } })).toEqual({
    orderId: ['o_1', '[email]'],
    STATUS: 7,
    paid: true,
    gone: null,
    inner: { status: 'open' },
  });
  expect(strictly({ password: 'x', x_1: 'a' }, ['password', /^x_/])).toEqual({ password: '[secret]', x_1: 'a' });
});

test('listing an object does not list its members, and an empty list keeps no value', () => {
  expect(strictly({ status: { ward: 'w1' } })).toEqual({ status: { ward: '[redacted]' } });
  expect(strictly({ status: 'open', 'Ward 7': 1, 'Ward 8': 2 }, [])).toEqual({
    status: '[redacted]',
    '[redacted]': '[redacted]',
    '[redacted]#2': '[redacted]',
  });
});
