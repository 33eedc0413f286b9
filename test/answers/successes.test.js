import { expect, test } from 'vitest';
import { saysItWrites } from '../../dist/methods/effect.js';
import { read, text } from './read.js';
import { EMPTY, FAILED, NEITHER } from './success-cases.js';

function verdictOn(result, evidence) {
  const { outcome, isEmpty, unflaggedError } = read({ result }, evidence);
  expect(outcome).toBe('ok');
  return unflaggedError ? 'failed' : isEmpty ? 'empty' : 'neither';
}

function structured(answer) {
  try {
    const value = JSON.parse(answer);
    return typeof value === 'object' && !Array.isArray(value) ? value : { result: value };
  } catch {
    return { result: answer };
  }
}

test.each([
  ['empty', EMPTY],
  ['failed', FAILED],
  ['neither', NEITHER],
])('answers that are %s, as text and as structured content', (verdict, answers) => {
  const judged = answers.map((answer) => [
    answer,
    verdictOn(text(answer)),
    verdictOn(text(answer, { structuredContent: structured(answer) })),
  ]);
  expect(judged.filter(([, ...verdicts]) => verdicts.some((found) => found !== verdict))).toEqual([]);
});

test('an unflagged error is explained, and stays ok', () => {
  expect(read({ result: text('Error: Request for Ingrid failed with status 429') })).toMatchObject({
    outcome: 'ok',
    unflaggedError: true,
    isEmpty: false,
    errorReason: 'rate_limited',
    upstreamStatus: 429,
    errorOutline: 'Error: Request for … failed with status …',
  });
});

test("a file's content is not the tool's own failure", () => {
  const log = 'Error: disk full';
  expect(verdictOn(text(log, { structuredContent: { content: log } }))).toBe('neither');
});

test('an image, a task or a second block with data is an answer', () => {
  const none = { type: 'text', text: 'No results found' };
  expect(verdictOn({ content: [none, { type: 'image', data: 'AAAA' }] })).toBe('neither');
  expect(verdictOn({ content: [none, { type: 'text', text: 'Kite, 12 euros' }] })).toBe('neither');
  expect(verdictOn({ content: [], task: { taskId: 't' } })).toBe('neither');
});

test("the user's isEmpty decides where it gives a boolean", () => {
  expect(verdictOn(text('Zilch'), { isEmpty: () => true })).toBe('empty');
  expect(verdictOn(text('Project not found'), { isEmpty: () => true })).toBe('empty');
  expect(verdictOn(text('[]'), { isEmpty: () => false })).toBe('neither');
  expect(verdictOn(text('[]'), { isEmpty: () => undefined })).toBe('empty');
});

test.each([
  [{ readOnlyHint: false }, 'neither'],
  [{ readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false }, 'neither'],
  [{ readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true }, 'empty'],
  [{ readOnlyHint: true }, 'empty'],
  [{ title: 'Find' }, 'empty'],
  [undefined, 'empty'],
])('an empty list from a tool annotated %j is %s', (annotations, verdict) => {
  const writes = saysItWrites(annotations);
  expect(verdictOn(text('[]'), { writes })).toBe(verdict);
  expect(verdictOn(text('[]'), { writes, withholdsText: true })).toBe(verdict);
});

test("a write may still fail, or be empty by the user's rule", () => {
  expect(verdictOn(text('Error: disk full'), { writes: true })).toBe('failed');
  expect(verdictOn(text('[]'), { writes: true, isEmpty: () => true })).toBe('empty');
});

test('with the result withheld, its words are not read', () => {
  const verdicts = ['Error: no', 'No matches found', '[]'].map((answer) =>
    verdictOn(text(answer), { withholdsText: true }),
  );
  expect(verdicts).toEqual(['neither', 'neither', 'empty']);
});

test.each([
  ['text that structured content repeats', text('Käse', { structuredContent: { content: 'Käse' } }), 5, undefined],
  ['structured content alone', { content: [], structuredContent: { a: 1 } }, 7, undefined],
  [
    'an image beside text',
    {
      content: [
        { type: 'text', text: 'ab' },
        { type: 'image', data: 'AAAA' },
      ],
    },
    2,
    4,
  ],
  [
    'embedded resources and audio',
    {
      content: [
        { type: 'resource', resource: { uri: 'a:b', text: 'abc' } },
        { type: 'resource', resource: { uri: 'a:c', blob: 'AAAA' } },
        { type: 'audio', data: 'AAAAAAAA' },
      ],
    },
    3,
    12,
  ],
])('the sizes of %s', (_, result, textBytes, mediaBytes) => {
  const record = read({ result });
  expect([record.textBytes, record.mediaBytes]).toEqual([textBytes, mediaBytes]);
});
