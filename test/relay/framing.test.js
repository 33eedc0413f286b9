import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FrameBuffer, MOST_BYTES_READ } from '../../dist/taps/bytes/frame.js';
import { messagesIn } from '../../dist/taps/bytes/messages.js';
import { OwedReplies } from '../../dist/taps/bytes/owed-replies.js';
import { HeldRequest } from '../../dist/taps/bytes/traceparent.js';
import { EventStreamReader } from '../../dist/taps/http/event-stream.js';
import { foreignHeader } from '../../dist/taps/http/host-guard.js';
import { copyingLines, propagatingLines } from '../../dist/taps/stdio/lines.js';

const SEEDED = { seed: 14, numRuns: 150 };
const TRACEPARENT = `00-${'a'.repeat(32)}-${'b'.repeat(16)}-01`;

function inPieces(text, size) {
  const bytes = Buffer.from(text);
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) => bytes.subarray(at * size, (at + 1) * size));
}

const trickyText = fc.string({
  unit: fc.constantFrom(...'"\\{}[]:, éa'.split(''), '😀', 'x'.repeat(70)),
  maxLength: 12,
});
const decoy = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 3 }, trickyText, fc.integer(), fc.array(tie('value'), { maxLength: 3 }), tie('object')),
  object: fc.dictionary(fc.constantFrom('id', 'name', 'params', '_meta', 'traceparent', 'isError'), tie('value')),
})).value;
const inAnyOrder = (members) =>
  fc
    .record(members)
    .chain((object) => fc.shuffledSubarray(Object.entries(object), { minLength: Object.keys(object).length }))
    .map(Object.fromEntries);
const anyCall = inAnyOrder({
  id: fc.oneof(fc.integer(), trickyText),
  method: fc.constant('tools/call'),
  other: decoy,
  params: inAnyOrder({ name: trickyText, arguments: decoy }),
});
const pieceSize = fc.oneof(fc.integer({ min: 1, max: 40 }), fc.integer({ min: 70, max: 600 }));
const spacing = fc.constantFrom(0, 1, '\t');

describe('a message past the limit', () => {
  function skim(text, size) {
    const frame = new FrameBuffer();
    for (const piece of inPieces(text, size)) frame.add(piece);
    frame.skim();
    return frame.take();
  }

  test('keeps its id, method and tool, wherever they stand and however it is cut', () => {
    const essentials = ({ id, method, params }) => ({ id, method, params: { name: params.name } });
    const calls = fc.array(anyCall, { minLength: 1, maxLength: 3 });
    const check = (batch, size, space) => {
      const text = JSON.stringify(batch.length === 1 ? batch[0] : batch, null, space);
      expect(skim(text, size)).toEqual({ messages: batch.map(essentials), bytes: Buffer.byteLength(text) });
    };
    fc.assert(fc.property(calls, pieceSize, spacing, check), SEEDED);
  });

  test.each([
    ['{"result":{"content":[{"isError":false}],"isError":true},"id":"a"}', { result: { isError: true }, id: 'a' }],
    ['{"error":{"message":"no","code":-32602},"\\u0069d":1}', { error: { code: -32602 }, id: 1 }],
    [
      '{"id":1,"method":"tools/call","params":{"name":"cut","arguments":{"a',
      { id: 1, method: 'tools/call', params: { name: 'cut' } },
    ],
    [`{"id":1,"method":"${'x'.repeat(5000)}","constructor":1}`, { id: 1 }],
  ])('is skimmed: %#', (text, message) => expect(skim(text, 7).messages).toEqual([message]));

  test('is one that is longer than the limit, and the next is whole again', () => {
    const frame = new FrameBuffer();
    const take = (bytes) => (frame.add(Buffer.from('{"id":1}'.padEnd(bytes))), frame.take());
    expect(take(MOST_BYTES_READ + 1)).toEqual({ messages: [{ id: 1 }], bytes: MOST_BYTES_READ + 1 });
    expect(take(MOST_BYTES_READ)).toHaveLength(MOST_BYTES_READ);
  });
});

describe('lines', () => {
  test.each([1, 2, 5, 1000])('are forwarded before they are read, in pieces of %i bytes', (size) => {
    const text = '\uFEFF{"a":"é😀"}\r\n\nStarting up\n[{"b":1},7]\n{"c":2}';
    const [forwarded, read] = [[], []];
    const note = ({ frame }) => {
      expect(Buffer.concat(forwarded).includes(frame)).toBe(true);
      read.push(...messagesIn(frame));
    };
    const lines = copyingLines('server', (bytes) => forwarded.push(bytes), note);
    for (const piece of inPieces(text, size)) lines.write(piece);
    lines.end();
    expect(forwarded).toEqual(inPieces(text, size));
    expect(read).toEqual([{ a: 'é😀' }, { b: 1 }, { c: 2 }]);
  });

  test('past the limit are not held for a traceparent', () => {
    let forwarded = 0;
    const lines = propagatingLines(
      (bytes) => (forwarded += bytes.length),
      () => {},
      () => TRACEPARENT,
    );
    lines.write(Buffer.from('{"id":1,"params":{"a":"'.padEnd(MOST_BYTES_READ + 1)));
    expect(forwarded).toBe(MOST_BYTES_READ + 1);
    lines.write(Buffer.from('"}}\n'));
    expect(forwarded).toBe(MOST_BYTES_READ + 5);
  });
});

test.each([
  [['{"id":1,"method":"resources/read"}'], [], 1],
  [['{"id":1,"method":"acme/own"}'], ['{"id":"1","result":{"a":NaN}}'], 0],
  [['[{"id":1,"method":"ping"},{"id":1,"method":"ping"}]'], ['{"id":1,"error":{}}'], 1],
  [['{"id":1,"method":"ping"}'], ['{"id":1,"method":"roots/list"}', '{"id":1,"level":"info"}', 'Ready'], 1],
  [['{"id":1,"method":"ping"}', '{"method":"notifications/cancelled","params":{"requestId":1}}'], [], 0],
  [['{"id":1,"method":"subscriptions/listen"}', '{"id":2,"result":{}}', '{"method":"notifications/cancelled"}'], [], 0],
])('after %j and %j, the server owes %i replies', (requests, replies, count) => {
  const owed = new OwedReplies();
  for (const frame of requests) owed.fromClient(frame);
  for (const frame of replies) owed.fromServer(frame);
  expect(owed.size).toBe(count);
});

describe('server-sent events', () => {
  const LINES = [
    '\uFEFFdata: {"é":',
    'data:1}',
    'id: 7',
    '',
    ': data: no',
    '',
    'event: endpoint',
    'data: /m',
    '',
    'id:8',
    '',
    'data: cut',
  ];
  test.each(['\n', '\r\n', '\r'].flatMap((end) => [1, 3, 1000].map((size) => [end, size])))(
    'end their lines with %j, in pieces of %i',
    (end, size) => {
      const events = [];
      const reader = new EventStreamReader((event) => events.push(event));
      for (const piece of inPieces(LINES.join(end), size)) reader.write(piece);
      expect(events).toEqual([
        { type: 'message', data: ' {"é":\n1}', id: '7' },
        { type: 'endpoint', data: ' /m', id: undefined },
        { type: 'message', data: '', id: '8' },
      ]);
    },
  );
});

describe('the traceparent edit', () => {
  function propagated(pieces, traceparentFor) {
    const held = new HeldRequest();
    for (const piece of pieces) held.add(piece);
    return held.propagate(traceparentFor, 'in the header').edited;
  }
  const edit = (text, traceparents = ['T']) =>
    propagated([Buffer.from(text, 'latin1')], () => traceparents.shift()).toString('latin1');

  test.each([
    ['{"id":9007199254740993}\r\n', '{"params":{"_meta":{"traceparent":"T"}},"id":9007199254740993}\r\n'],
    ['{"params": { } }', '{"params": {"_meta":{"traceparent":"T"} } }'],
    ['{"params":{"a":1.0,"b":"\xff\\u00e9"}}', '{"params":{"_meta":{"traceparent":"T"},"a":1.0,"b":"\xff\\u00e9"}}'],
    ['{"params":{"_meta":{"k":1e3}}}', '{"params":{"_meta":{"traceparent":"T","k":1e3}}}'],
    ['{"params":{"_meta":{"traceparent" : "old" ,"k":1}}}', '{"params":{"_meta":{"traceparent" : "T" ,"k":1}}}'],
    ['{"params":{"\\u005fmeta":{"traceparent":{"a":[]}}}}', '{"params":{"\\u005fmeta":{"traceparent":"T"}}}'],
    ['{"params":{"_meta":{},"_meta":{}}}', '{"params":{"_meta":{},"_meta":{"traceparent":"T"}}}'],
    ['{"params":{"_meta":null}}', '{"params":{"_meta":null}}'],
    ['{"params":[{}]}', '{"params":[{}]}'],
    ['{"params":{"cut":', '{"params":{"cut":'],
  ])('changes no other byte of %s', (before, after) => expect(edit(before)).toBe(after));

  test('finds the right messages of a batch', () => {
    expect(edit('[1,[{}],{"a":1},{}]', [undefined, 'T'])).toBe(
      '[1,[{}],{"a":1},{"params":{"_meta":{"traceparent":"T"}}}]',
    );
  });

  test('only ever adds its own member to a call, however it is cut', () => {
    const check = (call, size, space) => {
      const text = JSON.stringify(call, null, space);
      const edited = propagated(inPieces(text, size), (head) => {
        expect(head).toEqual({ method: 'tools/call', hasId: true, parents: [undefined, 'in the header'] });
        return TRACEPARENT;
      }).toString();
      expect(JSON.parse(edited).params._meta).toEqual({ traceparent: TRACEPARENT });
      expect(edited.replace(`"_meta":{"traceparent":"${TRACEPARENT}"},`, '')).toBe(text);
    };
    fc.assert(fc.property(anyCall, pieceSize, spacing, check), SEEDED);
  });
});

test.each([
  [{ host: 'localhost:1' }, undefined],
  [{ host: '[::1]:1', origin: 'http://127.0.0.1:5173' }, undefined],
  [{ host: 'Team.test:1', origin: 'https://team.test' }, undefined],
  [{}, 'Host'],
  [{ host: 'evil.test' }, 'Host'],
  [{ host: '127.0.0.1.evil.test' }, 'Host'],
  [{ host: 'evil.test@localhost' }, 'Host'],
  [{ host: 'localhost', origin: 'http://localhost.evil.test' }, 'Origin'],
  [{ host: 'localhost', origin: 'null' }, 'Origin'],
])('of the headers %j, the foreign one is %s', (headers, foreign) => {
  expect(foreignHeader(headers, new Set(['team.test']))).toBe(foreign);
});
