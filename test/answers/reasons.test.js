import { expect, test } from 'vitest';
import { addReason, addUnanswered } from '../../dist/answers/answer.js';
import { REASONS } from '../../dist/methods/outcome.js';
import { MESSAGES_BY_REASON, MESSAGES_BY_STATUS, SILENT_MESSAGES } from './failure-cases.js';
import { failure, read, readReturned, readThrown } from './read.js';

const reasonsOtherThan = (reason, messages) =>
  messages.map((message) => [message, readReturned(message).errorReason]).filter(([, found]) => found !== reason);

test.each(REASONS)('wording that means %s', (reason) => {
  expect(reasonsOtherThan(reason, MESSAGES_BY_REASON[reason])).toEqual([]);
});

test('a message that does not tell gets no reason', () => {
  expect(reasonsOtherThan(undefined, SILENT_MESSAGES)).toEqual([]);
});

test('a status is taken only where the error states one', () => {
  const found = MESSAGES_BY_STATUS.map(([, message]) => [readReturned(message).upstreamStatus, message]);
  expect(found).toEqual(MESSAGES_BY_STATUS);
});

test.each([
  ['HTTP 403: API rate limit exceeded', 'rate_limited'],
  ['HTTP 404: invalid id', 'not_found'],
  ['HTTP 400: that name is already in use', 'conflict'],
  ['HTTP 500: unexpected value', 'unavailable'],
  ['Could not find the text to replace:\nthrow new Error(rate limit, status 429)', 'not_found'],
])('where status and words differ, %j is %s', (message, reason) => {
  expect(readReturned(message).errorReason).toBe(reason);
});

const errorWith = (members, Class = Error) => Object.assign(new Class('No.'), members);
class QuotaExceededError extends Error {}

test.each([
  ['a TypeError', new TypeError('name not found'), 'bug', undefined],
  ["fetch's TypeError", new TypeError('fetch failed', { cause: errorWith({ code: 'ECONNREFUSED' }) }), 'unavailable'],
  [
    "fetch's timeout",
    new TypeError('fetch failed', { cause: errorWith({ code: 'UND_ERR_CONNECT_TIMEOUT' }) }),
    'timeout',
  ],
  ["URL's TypeError", errorWith({ code: 'ERR_INVALID_URL' }, TypeError), 'invalid_input'],
  ['a system code', errorWith({ code: 'ENOENT' }), 'not_found'],
  ['a SQLSTATE', errorWith({ code: '23505' }), 'conflict'],
  ['a class', errorWith({}, QuotaExceededError), 'rate_limited'],
  ['a status', errorWith({ status: 401 }), 'unauthenticated', 401],
  ["a response's status", errorWith({ response: { status: 503 } }), 'unavailable', 503],
  ['nothing', errorWith({}), undefined],
])('a throw with %s', (_, error, errorReason, upstreamStatus) => {
  expect(readThrown(error)).toMatchObject({ outcome: 'crashed', errorReason, upstreamStatus });
});

test('structured content tells when the text does not', () => {
  const record = read(failure('Sorry.', { structuredContent: { error: { code: 'RATE_LIMITED', status: 429 } } }));
  expect(record).toMatchObject({ errorReason: 'rate_limited', upstreamStatus: 429, errorCode: 'RATE_LIMITED' });
});

test("the code of a record beside the error is not the error's", () => {
  expect(read(failure('No.', { structuredContent: { data: { code: 'night_shift' } } })).errorCode).toBeUndefined();
});

test("the caller's words in a rejected input or an unknown name give no reason", () => {
  expect(read(failure('Input validation error: timeout: HTTP 503')).errorReason).toBe('invalid_input');
  expect(read(failure('Tool rate limit not found'), { toolExists: false }).errorReason).toBe('not_found');
});

test('with the result withheld, only the outcome, the sizes and what a throw shows are kept', () => {
  const error = errorWith({ message: 'HTTP 404: not found', code: 'ENOENT' });
  expect(Object.keys(readThrown(error, { withholdsText: true })).sort()).toEqual(
    ['codeFile', 'codeLine', 'errorType', 'exceptionType', 'outcome', 'textBytes'].sort(),
  );
});

test.each([
  [{ code: -32002, message: 'No.' }, 'not_found'],
  [{ code: -32602, message: 'Unknown prompt: greet' }, 'not_found'],
  [{ code: -32602, message: 'No.' }, 'invalid_input'],
  [{ code: -32601, message: 'Method not found' }, 'unsupported'],
  [{ code: -32603, message: 'Storage answered with status 503' }, 'unavailable', 503],
])('the error %j of another method', (error, errorReason, upstreamStatus) => {
  const record = {};
  addReason(record, { error });
  expect(record).toEqual({ errorReason, upstreamStatus });
});

test.each([
  ['refused', { httpStatusCode: 401 }, 'unauthenticated'],
  ['refused', { httpStatusCode: 403 }, 'permission_denied'],
  ['refused', { httpStatusCode: 413 }, 'too_large'],
  ['refused', { httpStatusCode: 429 }, 'rate_limited'],
  ['refused', { httpStatusCode: 404 }, undefined],
  ['cancelled', { errorType: 'timeout' }, 'timeout'],
  ['cancelled', {}, undefined],
])('a call that was %s with %j', (outcome, details, reason) => {
  const record = { ...details };
  addUnanswered(record, outcome);
  expect(record.errorReason).toBe(reason);
});

test('only the head of a message is read', () => {
  const record = readReturned(`Odd. ${'lorem ipsum '.repeat(500_000)} HTTP 404 not found`);
  expect(record).toMatchObject({ errorReason: undefined, upstreamStatus: undefined, errorOutline: undefined });
});
