import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { callOf, lineOf, replyOf, startWrap, summaryOf } from '../relay/commands.js';

// `cat` stands for the server, so a reply sent to it comes back as its own.

test('wrap passes a 100 MB line both ways, and its call gets a span', async () => {
  const wrap = await startWrap(['cat'], [], { isRead: false });
  const [sent, received] = [createHash('sha1'), createHash('sha1')];
  wrap.child.stdout.on('data', (chunk) => received.update(chunk));
  const [before, after] = lineOf(replyOf(1, 'FILE')).split('FILE');
  for (const piece of [lineOf(callOf(1, 'read')), before, ...Array(100).fill(Buffer.alloc(1e6, 'x')), after]) {
    sent.update(piece);
    if (!wrap.child.stdin.write(piece)) await once(wrap.child.stdin, 'drain');
  }
  wrap.child.stdin.end();
  await wrap.ended;
  expect(received.digest('hex')).toBe(sent.digest('hex'));
  const spans = await wrap.calls();
  expect(spans.map(summaryOf)).toEqual(['read ok']);
  expect(spans[0].attributes['mcp_spans.response_bytes']).toBe(before.length + 1e8 + after.length);
});

test('wrap loses no span of a flood that starts before tracing has loaded and outruns it', async () => {
  const wrap = await startWrap(['cat'], ['--dimensional']);
  const calls = 20_000;
  wrap.child.stdin.end(
    Array.from({ length: calls }, (_, id) => lineOf(callOf(id, 'echo')) + lineOf(replyOf(id))).join(''),
  );
  await wrap.ended;
  expect(wrap.stderr()).toBe('');
  const summaries = (await wrap.calls()).map(summaryOf);
  expect([summaries.length, ...new Set(summaries)]).toEqual([calls, 'echo ok']);
});
