import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z as zod3 } from 'zod/v3';
import { addOutcome } from '../../dist/answers/answer.js';
import { invalidFieldsIn, propertyNamesOf } from '../../dist/answers/failure/invalid-fields.js';
import { jsonBytes } from '../../dist/methods/json-size.js';
import { Redaction } from '../../dist/privacy/redaction.js';
import { scrubWith } from '../../dist/privacy/scrub.js';
import { EMAIL, TOKEN } from '../support/canaries.js';

test('the size of a result is the size of its JSON', () => {
  const letter = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('"', '\\', '\n', '\u0001', '\u007f', '\ud83d'),
  );
  const text = fc
    .tuple(fc.array(letter), fc.constantFrom(400, 3000))
    .map(([letters, times]) => letters.join('').repeat(times));
  const block = fc.oneof(fc.record({ type: fc.constantFrom('text', 'image'), text, data: text }), fc.jsonValue());
  const isExact = (result) => jsonBytes(result) === Buffer.byteLength(JSON.stringify(result));
  fc.assert(fc.property(fc.record({ content: fc.array(block) }), isExact), { seed: 1, numRuns: 300 });
});

test.each([
  [{ id: 7, contactIds: ['c_1', 'c_2', 7], order: { uuid: 'a-b' } }, ['7', 'c_1', 'c_2', 'a-b']],
  [{ content: [{ type: 'text', text: '{"approval_id":"apr_9"}' }] }, ['apr_9']],
  [{ user_id: EMAIL, key_id: TOKEN, session_id: 'abc', national_id: '123' }, []],
  [{ paid: 'yes', valid: 1, request_id: 'r1', traceId: 't1', id: 1.5 }, []],
  [{ a_ids: [...Array(20).keys()], b_id: 'late' }, [...Array(20).keys()].map(String)],
])('record ids of case %#', (body, ids) => {
  expect(scrubWith(Redaction.standard, body).recordIds).toEqual(ids);
});

test.each([
  `Invalid arguments for tool t: Required at lines[0].sku\nExpected number at prices.${EMAIL}`,
  `Invalid arguments for tool t: lines.0.sku: Required, prices.${EMAIL}: Expected number`,
  JSON.stringify([{ path: ['lines', 0, 'sku'] }, { path: ['prices', EMAIL] }], null, 2),
  `data/lines/0 must have required property 'sku', data/prices/${EMAIL} must be number`,
])("invalid fields go only as far as the schema's names in form %#", (message) => {
  const schema = zod3.object({
    lines: zod3.array(zod3.object({ sku: zod3.string() })).optional(),
    prices: zod3.record(zod3.number()),
  });
  expect(invalidFieldsIn(message, propertyNamesOf(schema))).toEqual(['lines.sku', 'prices']);
});

test.each([
  [{ code: 'RATE_LIMITED' }, 'RATE_LIMITED'],
  [{ code: 'ENOENT' }, 'ENOENT'],
  [{ cause: { code: 'ECONNREFUSED' } }, 'ECONNREFUSED'],
  [{ code: 'EMILY' }, undefined],
  [{ code: 'Ingrid_Halvorsen' }, undefined],
  [{ code: 'X7K2_9QZ4' }, undefined],
])('the error code of a throw with %j', (error, code) => {
  const record = {};
  addOutcome(record, { result: { isError: true } }, { toolRan: true, thrown: { error } }, 'server', Redaction.standard);
  expect(record.errorCode).toBe(code);
});
