// `cat` stands for the server: it gives back what it was given, so a reply sent to it comes back as its own.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { canariesIn, EMAIL } from '../support/canaries.js';
import { until } from '../support/receiver.js';
import { callOf, lineOf, replyOf, startWrap, summaryOf } from './commands.js';

const MIB = 1024 * 1024;
const ODD_TRAFFIC = Buffer.concat([
  Buffer.from(
    '{"id":9007199254740993, "jsonrpc":"2.0","method":"tools/call","params":{"name":"odd","arguments":{"b":1.0,"a":"é😀"},"_meta":{"k":1e400}},"extra":[]}\r\n' +
      'Server ready\n\n' +
      '{"jsonrpc":"2.0","id":9007199254740993,"result":{"content":[{"type":"text","text":"é😀","annotations":{},"unknown":18446744073709551615}]}}\r\n',
  ),
  Buffer.from([0xff, 0x00, 0xc3, 0x0a, 0x7b]),
]);

describe.concurrent('wrap', () => {
  test('keeps unknown members, big integers, CRLF, split characters and what is not JSON, and holds no part of a line', async () => {
    const wrap = await startWrap(['cat']);
    const cuts = [0, ODD_TRAFFIC.indexOf('😀') + 2, ODD_TRAFFIC.lastIndexOf('😀') + 1, ODD_TRAFFIC.length];
    for (const [index, end] of cuts.slice(1).entries()) {
      wrap.child.stdin.write(ODD_TRAFFIC.subarray(cuts[index], end));
      await until(() => wrap.stdout().length === end);
    }
    wrap.child.stdin.end();
    expect(await wrap.ended).toBe(0);
    expect(wrap.stdout()).toEqual(ODD_TRAFFIC);
    expect(wrap.stderr()).toBe('');
    const spans = await wrap.calls();
    expect(spans.map(summaryOf)).toEqual(['odd ok']);
    expect(spans[0].attributes['gen_ai.tool.call.arguments']).toBe('{"b":1,"a":"é😀"}');
  });

  test('passes lines past the limit, and gives their calls spans without bodies', async () => {
    const wrap = await startWrap(['cat'], [], { isRead: false });
    const [sent, received] = [createHash('sha1'), createHash('sha1')];
    wrap.child.stdout.on('data', (chunk) => received.update(chunk));
    const filler = Buffer.alloc(MIB, 'x');
    const padded = (before, megabytes, after) => [before, ...Array(megabytes).fill(filler), after];
    const pieces = [
      ...padded(
        '{"params":{"arguments":{"file":"',
        9,
        `${EMAIL}"},"name":"upload"},"method":"tools/call","jsonrpc":"2.0","id":1}\n`,
      ),
      lineOf(replyOf(1)),
      lineOf(callOf(2, 'upload')),
      ...padded('{"result":{"content":[{"type":"text","text":"', 9, '"}],"isError":true},"jsonrpc":"2.0","id":2}\n'),
      lineOf(callOf(3, 'upload')),
      ...padded('{"jsonrpc":"2.0","id":3,"result":{"content":[{"type":"text","text":"', 2, '"}]}}\n'),
    ];
    for (const piece of pieces) {
      sent.update(piece);
      if (!wrap.child.stdin.write(piece)) await once(wrap.child.stdin, 'drain');
    }
    wrap.child.stdin.end();
    await wrap.ended;
    expect(received.digest('hex')).toBe(sent.digest('hex'));

    const spans = await wrap.calls();
    expect(spans.map(summaryOf)).toEqual(['upload ok', 'upload tool_error', 'upload ok']);
    const [longCall, longReply, withinLimit] = spans.map(({ attributes }) => attributes);
    expect(longCall['mcp_spans.request_bytes']).toBeGreaterThan(9 * MIB);
    expect(longCall).not.toHaveProperty(['gen_ai.tool.call.arguments']);
    expect(longCall).not.toHaveProperty(['mcp_spans.args_hash']);
    expect(longReply['mcp_spans.response_bytes']).toBeGreaterThan(9 * MIB);
    expect(longReply).not.toHaveProperty(['gen_ai.tool.call.result']);
    expect(withinLimit['mcp_spans.result_truncated']).toBe(true);
    expect(canariesIn(wrap.receiver.bytes())).toEqual([]);
  });

  test('passes back-pressure on and drops nothing, while the backend hangs and the server floods stderr', async () => {
    const wrap = await startWrap(['sh', '-c', 'head -c 1000000 /dev/zero >&2; exec cat'], [], {
      isRead: false,
      answer: 'hang',
    });
    const { stdin, stdout } = wrap.child;
    const block = Buffer.from(lineOf(callOf(1, 'echo')) + lineOf(replyOf(1)) + '.'.repeat(60_000) + '\n');
    let blocksTaken = 0;
    const writing = (async () => {
      for (; blocksTaken < 200; blocksTaken++) await new Promise((resolve) => stdin.write(block, resolve));
      stdin.end();
    })();
    await until(() => stdout.readableLength > 0);
    await sleep(500);
    expect(blocksTaken).toBeLessThan(50);

    let bytes = 0;
    stdout.on('data', (chunk) => (bytes += chunk.length));
    await writing;
    expect(await wrap.ended).toBe(0);
    expect(bytes).toBe(200 * block.length);
    expect(wrap.stderr().lastIndexOf('\0')).toBe(999_999);
  });

  test('gives a span to each of a flood of calls, and to both of two that share an id', async () => {
    const wrap = await startWrap(['cat'], ['--dimensional']);
    const pair = [callOf(1, 'echo'), callOf(1, 'echo'), replyOf(1), replyOf(1)].map(lineOf).join('');
    wrap.child.stdin.end(pair.repeat(400));
    await wrap.ended;
    const summaries = (await wrap.calls()).map(summaryOf);
    expect([summaries.length, ...new Set(summaries)]).toEqual([800, 'echo ok']);
    expect(wrap.receiver.bytes()).not.toContain('gen_ai.tool.call.');
  });

  test('reads a call by the handshake and the listing that were still under way when it was sent', async () => {
    const wrap = await startWrap(['cat']);
    const tools = [{ name: 'find', annotations: { readOnlyHint: true } }];
    const messages = [
      { id: 1, method: 'initialize', params: { clientInfo: { name: 'script' } } },
      { id: 2, method: 'tools/list' },
      callOf(3, 'find'),
      { id: 1, result: { serverInfo: { name: 'notes' } } },
      { id: 2, result: { tools } },
      { id: 3, error: { code: -32603, message: 'Broken' } },
    ];
    wrap.child.stdin.end(messages.map(lineOf).join(''));
    await wrap.ended;
    expect((await wrap.calls())[0].attributes).toMatchObject({
      'gen_ai.tool.name': 'find',
      'mcp_spans.effect': 'read',
      'mcp_spans.client.name': 'script',
    });
  });

  test('tells ids apart that differ only above 2^53', async () => {
    const wrap = await startWrap(['cat']);
    const messages = [callOf('2', 'first'), callOf('3', 'second'), replyOf('3')];
    wrap.child.stdin.end(
      messages
        .map(lineOf)
        .join('')
        .replace(/"id":"(\d)"/g, '"id":900719925474099$1'),
    );
    await wrap.ended;
    expect((await wrap.calls()).map(summaryOf).sort()).toEqual(['(unknown) connection_closed', 'second ok']);
  });

  test("with --propagate, adds our span's context to calls, and changes nothing else", async () => {
    const wrap = await startWrap(['cat'], ['--propagate']);
    const [traceId, callerId] = ['1'.repeat(32), '2'.repeat(16)];
    const traced = (spanId) =>
      `{"jsonrpc":"2.0","id":"b","method":"tools/call","params":{"name":"odd","_meta":{"traceparent":"00-${traceId}-${spanId}-01"}}}\n`;
    const untraced =
      '{"jsonrpc":"2.0","id":3,"method":"ping"}\n{"jsonrpc":"2.0","method":"notifications/initialized"}\n';
    wrap.child.stdin.end(Buffer.concat([Buffer.from(untraced + traced(callerId)), ODD_TRAFFIC]));
    await wrap.ended;

    const [child, root] = await wrap.calls();
    expect(child).toMatchObject({ traceId, parentSpanId: callerId });
    const odd = ODD_TRAFFIC.toString('latin1').replace(
      '"_meta":{',
      `$&"traceparent":"00-${root.traceId}-${root.spanId}-01",`,
    );
    expect(wrap.stdout().toString('latin1')).toBe(untraced + traced(child.spanId) + odd);
  });

  test('with --propagate, gives each traced request of a batch the ids of its own span', async () => {
    const wrap = await startWrap(['cat'], ['--propagate'], { env: { MCP_SPANS_METHODS: 'prompts/get' } });
    const spoilt = callOf(4, 'd');
    spoilt.params._meta = { traceparent: `00-${'0'.repeat(32)}-${'1'.repeat(16)}-01` };
    const batch = [callOf(1, 'a'), { id: 2, method: 'resources/list' }, { id: 3, method: 'prompts/get' }, spoilt];
    wrap.child.stdin.end(lineOf([callOf(undefined, 'no_id'), ...batch]));
    await wrap.ended;
    const told = JSON.parse(wrap.stdout()).map(({ id, params }) => [id, params?._meta.traceparent]);
    const ofSpan = (id) => {
      const span = wrap.receiver.spans.find(
        (one) => one.kind === 2 && one.attributes['jsonrpc.request.id'] === id?.toString(),
      );
      return [id, span && `00-${span.traceId}-${span.spanId}-01`];
    };
    expect(told).toEqual([undefined, 1, 2, 3, 4].map(ofSpan));
    expect(told.filter(([, traceparent]) => traceparent)).toHaveLength(4);
  });
});
