import { describe, expect, test } from 'vitest';
import { ABRIDGED, Abridger } from '../../dist/report/input/abridger.js';
import { spansOf } from '../../dist/report/input/formats.js';
import { parseJson } from '../../dist/report/input/json.js';
import { call, line, listing, seededRandom, span } from './spans.js';

const withBody = (text) => call({ attributes: { 'gen_ai.tool.call.arguments': JSON.stringify({ text }) } });
const USUAL = [
  call({ outcome: 'invalid_arguments', with: { error_outline: 'Größe … "$1" \\', invalid_fields: ['a', 'b'] } }),
  withBody('","attributes":[{"key":"mcp.method.name"}] \u2028 \u{1f600}'),
  call({ with: { is_empty: true, invalid_fields: [] }, attributes: { 'shop.unread': [1, true, 'x'] } }),
  listing({ search: 640, get_order: 12 }),
];

function taught(spans) {
  const abridger = new Abridger();
  spansOf(JSON.parse(line(spans)), abridger);
  return abridger;
}

const countAbridged = (document) => JSON.stringify(document).split(ABRIDGED).length - 1;

/** Returns how many of the spans were abridged. */
function expectSameSpans(abridger, text) {
  const bytes = Buffer.from(text);
  const [document, whole] = [abridger.parse(bytes), parseJson(bytes.toString())];
  expect(document && spansOf(document, abridger), text).toEqual(whole && spansOf(whole));
  return document ? countAbridged(document) : 0;
}

test('spans like those seen before are abridged, and read the same', () => {
  expect(expectSameSpans(taught(USUAL), line(USUAL))).toBe(USUAL.length);
  expect(expectSameSpans(taught(USUAL), line(USUAL).replaceAll(/(?<="intValue":)\d+/g, '"$&"'))).toBe(USUAL.length);
});

describe('a span that does not fit is read in full', () => {
  const reversed = call();
  reversed.attributes.reverse();
  const twice = call();
  twice.attributes.push(...call({ tool: 'other' }).attributes);

  test.each([
    ['another order', reversed],
    ['a key given twice', twice],
    ['a new key', call({ attributes: { 'a"(b': 1, fresh: 2 } })],
    ['a value of the wrong type', call({ with: { response_bytes: 'many', is_empty: 'true' } })],
    ['a negative size', call({ bytes: -1 })],
    ['very many escapes', withBody('"'.repeat(20_000))],
    ["another tracer's span", span({ attributes: { 'gen_ai.tool.name': 'search' } })],
  ])('%s', (_, odd) => {
    const abridger = taught(USUAL);
    expect(expectSameSpans(abridger, line([USUAL[0], odd]))).toBe(1);
    expectSameSpans(abridger, line([odd, ...USUAL]));
  });
});

test('an order that was guessed wrongly is put right', () => {
  const [first, second, both] = [{ a: 1 }, { b: 1 }, { a: 1, b: 1 }].map((attributes) => call({ attributes }));
  const abridger = taught([first, second]);
  expect(expectSameSpans(abridger, line([both]))).toBe(0);
  expect(expectSameSpans(abridger, line([first, second, both]))).toBe(3);
});

test('no change to a line makes it read otherwise than it does in full, or hides its damage', () => {
  const random = seededRandom(7);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const text = line(USUAL);
  const abridger = taught(USUAL);
  // Reading a changed span would teach it that span's keys.
  abridger.learn = () => {};
  for (let round = 0; round < 600; round++) {
    const at = Math.floor(random() * text.length);
    const inserted = pick(['', '"', '\\', ',', '}', ']', '{', '0', '\t', 'é']);
    expectSameSpans(abridger, text.slice(0, at) + inserted + text.slice(at + pick([0, 1, 1, 40])));
  }
});
