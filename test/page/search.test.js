import { describe, expect, test } from 'vitest';
import { batchOf } from '../../dist/report/input/batch.js';
import { spansOf } from '../../dist/report/input/formats.js';
import { ask } from '../../dist/report/queries/ask.js';
import { Store } from '../../dist/report/store/store.js';
import { factsOf, hasWords, wordsIn } from '../../dist/report/view/call-words.js';
import { hostileSpans } from '../report/hostile.js';
import { shopTraffic } from '../report/shop.js';
import { call, calls, exportRequest } from '../report/spans.js';

function asking(spans) {
  const store = new Store();
  const batch = batchOf(spansOf(exportRequest(spans)), true);
  store.append(batch, batch.packedBodies);
  store.settle();
  return (name, given) => ask(name, given).answer({ store, withBodies: true });
}

function allPages(answerTo, name, given) {
  const found = [];
  for (let cursor; cursor !== null;) {
    const page = answerTo(name, { ...given, limit: 100, cursor });
    found.push(...page.calls);
    cursor = page.next_cursor;
  }
  return found;
}

const idsOf = (found) => found.map(({ span_id }) => span_id);

describe('a search of calls', () => {
  const odd = call({ ms: 90_000, bytes: 3e6, with: { 'caller.id': 'Acme', request_id: 'a"null\\b' } });
  const answerTo = asking([...shopTraffic().slice(0, 30), ...hostileSpans(), odd]);
  const all = allPages(answerTo, 'calls');
  const factsOfAll = all.map((one) => Object.values(factsOf(one)));

  test('finds every fact that the page shows, in just the calls that have it', () => {
    const chosen = [...new Map(all.map((one) => [one.tool + one.outcome + one.caller, one])).values()];
    const facts = chosen.flatMap((one) => Object.values(factsOf(one)).filter(Boolean).map(String));
    const searches = new Set([...facts, ...facts.map((fact) => fact.toUpperCase().slice(1, -1)), 'null', '\\u202e']);
    expect(searches.size).toBeGreaterThan(100);
    for (const search of searches) {
      const expected = all.filter((_, index) => hasWords(factsOfAll[index], wordsIn(search)));
      expect(idsOf(allPages(answerTo, 'search_calls', { search })), search).toEqual(idsOf(expected));
    }
  });

  test('finds a duration as it is rounded', () => {
    const spans = [1.149, 1.15, 1.151, 0.994, 0.995, 99.949, 99.951, 999.499, 999.5, 1049.9, 1050.1].map((ms) =>
      call({ ms }),
    );
    const own = asking(spans);
    for (const one of own('calls', {}).calls)
      expect(idsOf(own('search_calls', { search: factsOf(one).Duration }).calls)).toContain(one.span_id);
  });

  test('keeps to the filter', () => {
    expect(answerTo('search_calls', { search: 'order', tool: 'export_invoices' }).calls).toEqual([]);
  });
});

test('a search of sessions takes each word from any call, and counts all their calls', () => {
  const answerTo = asking([
    ...calls(2, (n) => ({ session: 'both', tool: ['read', 'write'][n] })),
    ...calls(2, (n) => ({ session: 'sad', tool: 'read', outcome: ['ok', 'crashed'][n] })),
    ...calls(200, (n) => ({ at: 5000 + n })),
  ]);
  const found = (search) => answerTo('search_sessions', { search }).sessions;
  expect(found('write READ')).toMatchObject([{ session_id: 'both', calls: 2 }]);
  expect(found('ended on a failure')).toMatchObject([{ session_id: 'sad', calls: 2, failed: 1 }]);
});

test('a search of bodies goes back through all calls, and leaves those to the other search that it finds', () => {
  const bodyOf = (n) => ({ 'gen_ai.tool.call.result': JSON.stringify({ note: n % 5 ? 'hay' : `Needle ${n}` }) });
  const spans = calls(600, (n) => ({ tool: n === 5 ? 'needle' : 'fetch', attributes: bodyOf(n) }));
  const answerTo = asking(spans);
  const found = allPages(answerTo, 'search_bodies', { search: 'needle' });
  const expected = spans.filter((_, n) => n % 5 === 0 && n !== 5).reverse();
  expect(idsOf(found)).toEqual(expected.map(({ spanId }) => spanId));
  expect(found.at(-1).match).toContain('"Needle 0"');
  expect(allPages(answerTo, 'search_bodies', { search: 'fetch "note": 595"' })).toHaveLength(1);
});

test.each([
  ['session', { session: 's' }],
  ['trace', { session: null, trace: 'one', parent: 'ab'.repeat(8) }],
  ['caller', { session: null, with: { 'caller.id': 'acme', retry_scope: 'caller' } }],
])('a call is shown amid the thirty around it in its %s', (kind, options) => {
  const spans = calls(100, options);
  const { excerpt } = asking([...spans, ...calls(50)])('surroundings', { id: spans[60].spanId, outcome: 'crashed' });
  expect(excerpt).toMatchObject({ kind, total: 100, earlier: 45 });
  expect(idsOf(excerpt.lines)).toEqual(spans.slice(45, 75).map(({ spanId }) => spanId));
});
