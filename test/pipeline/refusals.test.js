import { expect, test } from 'vitest';
import { resultOfFailure } from '../../dist/pipeline/delivery/otlp/results.js';
import { TOKEN } from '../support/canaries.js';

function causeOf(body, receiver) {
  const answer = { status: 400, headers: {}, body: Buffer.from(body) };
  return resultOfFailure(answer, { url: 'http://127.0.0.1/v1/traces', headers: {}, ...receiver }).cause;
}

const LONG = 'é'.repeat(100);

test.each([
  ['text', 'no such project at /v1/traces\n', ': no such project at /v1/traces'],
  ['a Status in JSON', '{"code":3,"message":"too old"}', ': too old'],
  ['a Status in protobuf', [8, 3, 18, 7, ...Buffer.from('too old'), 26, 1, 65], ': too old'],
  ['a long Status with no code', [18, 0xc8, 1, ...Buffer.from(LONG), 26, 1, 65], `: ${LONG}`],
  ['an error object', '{"error":{"message":"too old"}}', ': too old'],
  ['other JSON', '{"errors": ["too old"]}', ': {"errors": ["too old"]}'],
  ['a page', '<html><title>400</title>', ''],
  ['nothing', '', ''],
  ['control characters', 'a\r\nmcp-spans: b\u001B[2J\u202E\u2028c', ': a mcp-spans: b [2J c'],
  ['megabytes', 'x'.repeat(4e6), `: ${'x'.repeat(200)}…`],
])('the words of a refusal with %s', (_, body, words) => {
  expect(causeOf(body)).toBe(`HTTP 400${words}`);
});

const LOGIN = btoa(`shop:${TOKEN}`);

test.each([
  ['a bearer token', { headers: { authorization: `Bearer ${TOKEN}` } }, TOKEN],
  ['a key', { headers: { 'x-key': TOKEN } }, TOKEN],
  ['a login', { headers: { authorization: `Basic ${LOGIN}` } }, LOGIN],
  ['the password of a login', { headers: { authorization: `Basic ${LOGIN}` } }, TOKEN],
  ['a login from the URL', { url: `http://shop:${TOKEN}@127.0.0.1` }, LOGIN],
  ['a query', { url: `http://127.0.0.1/?key=${TOKEN}` }, TOKEN],
  ['a path', { url: `http://127.0.0.1/${TOKEN}/v1/traces` }, TOKEN],
])('a refusal that quotes %s is shown without it', (_, receiver, quoted) => {
  expect(causeOf(`${quoted} has expired`, receiver)).toBe('HTTP 400: [secret] has expired');
});
