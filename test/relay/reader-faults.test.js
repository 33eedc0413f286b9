import { expect, test } from 'vitest';
import { until } from '../support/receiver.js';
import { callOf, lineOf, replyOf, startWrap, summaryOf, WITH_FRAIL_READER } from './commands.js';

// `cat` stands for the server, so a reply sent to it comes back as its own.
const exchangeOf = (id, name) => lineOf(callOf(id, name)) + lineOf(replyOf(id));

test('a reader that dies is started again, ever later, and reads all that came after the fatal message', async () => {
  const wrap = await startWrap(
    ['sh', '-c', 'while read -r line; do case $line in *FATAL*) ;; *) echo "$line";; esac; done'],
    [],
    WITH_FRAIL_READER,
  );
  const handshake = [
    { id: 0, method: 'initialize' },
    { id: 0, result: { serverInfo: { name: 'notes' } } },
  ];
  wrap.child.stdin.write(handshake.map(lineOf).join('') + exchangeOf(1, 'before'));
  await wrap.calls(1);
  wrap.child.stdin.write(lineOf(callOf(2, 'FATAL')) + lineOf(callOf(3, 'FATAL')) + exchangeOf(4, 'after'));
  await until(() => wrap.stderr().includes('in 1 s'));
  wrap.child.stdin.end(exchangeOf(5, 'meanwhile'));
  expect(await wrap.ended).toBe(0);

  const spans = await wrap.calls();
  expect(spans.map(summaryOf)).toEqual(['before ok', 'after ok', 'meanwhile ok']);
  expect(spans.map(({ resource }) => resource['service.name'])).toEqual(['notes', 'notes', 'notes']);
  expect(wrap.stderr().match(/^.*?(?=;|$)/gm)).toEqual([
    'mcp-spans: tracing failed (exit code 9) and starts again',
    'mcp-spans: tracing failed (exit code 9) and starts again in 1 s',
    '',
  ]);
});

test('a reader that dies of every message does not keep wrap from ending', async () => {
  const wrap = await startWrap(['cat'], [], WITH_FRAIL_READER);
  const calls = lineOf(callOf(1, 'FATAL')).repeat(100);
  wrap.child.stdin.end(calls);
  expect([await wrap.ended, wrap.stdout().toString()]).toEqual([0, calls]);
  expect(wrap.stderr()).toMatch(/^(?:.*starts again.*\n){1,3}mcp-spans: the last spans are lost \(exit code 9\)\n$/);
});
