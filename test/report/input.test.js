import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { failure, folder, json, reportOf, run } from './command.js';
import { jaegerDownload, tempoBatches } from './downloads.js';
import { shopTraffic } from './shop.js';
import { call, calls, exportRequest, line, span, taskEnd } from './spans.js';

const first = calls(3, { tool: 'sök {"}\\' });
const second = calls(2, { tool: 'fetch', outcome: 'crashed' });
const lost = calls(4, { tool: 'lost' });
const pretty = (spans, indent = 2) => `${JSON.stringify(exportRequest(spans), null, indent)}\n`;
const clean = line(first) + line(second);
const expected = await json(['report', '-'], clean);

async function reportOfFile(content) {
  return json(['report', join(folder({ 'spans.jsonl': content }), 'spans.jsonl')]);
}

describe('the same figures come from', () => {
  test.each(
    Object.entries({
      gzip: gzipSync(clean),
      CRLF: clean.replaceAll('\n', '\r\n'),
      'byte-order marks': `\ufeff${line(first)}\ufeff${line(second)}`,
      'blank lines': `\n  \n${line(first)}\n\r\n${line(second)}\n`,
      'no final line break': clean.trim(),
      'no line breaks': clean.replaceAll('\n', ''),
      'pretty-printed JSON': `\ufeff${pretty([...first, ...second], '\t').replaceAll('\n', '\r\n')}`,
      'several pretty-printed documents': pretty(first) + pretty(second).replace(/^ +/gm, ''),
      'an array of exports': JSON.stringify([exportRequest(first), exportRequest(second)], null, 2),
      'an array with an export a line': `[\n${line(first).trim()},\n${line(second)}]`,
      "a saved answer of Jaeger's": JSON.stringify({ result: exportRequest([...first, ...second]) }, null, 2),
      "Tempo's first shape": JSON.stringify({ batches: tempoBatches([...first, ...second]) }, null, 2),
      "Tempo's second shape": JSON.stringify({ trace: { resourceSpans: tempoBatches([...first, ...second]) } }),
      "Grafana's download": JSON.stringify({ batches: tempoBatches([...first, ...second]) }).replace(
        'scopeSpans',
        'instrumentationLibrarySpans',
      ),
      "a download from Jaeger's UI": JSON.stringify(jaegerDownload([...first, ...second])),
      'integers as strings': clean.replace(/"intValue":(\d+)/g, '"intValue":"$1"'),
      'times as numbers': clean.replace(/UnixNano":"(\d+)"/g, 'UnixNano":$1'),
      'span kinds as strings': clean.replaceAll('"kind":2', '"kind":"2"'),
      'named span kinds': clean.replaceAll('"kind":2', '"kind":"SPAN_KIND_SERVER"'),
      "the Collector's metrics and logs in between": `{"resourceMetrics":[]}\n${clean}{"resourceLogs":[]}\n`,
      "other services' spans": line([span(), span({ attributes: { 'mcp.method.name': 'tools/call' } })], 'web') + clean,
      'client spans of the same calls': clean + line(calls(5, { kind: 3 })),
      'entries of the wrong type': `${line([null, 7, { attributes: [null, { key: 1 }] }])}{"resourceSpans":[null]}\n${clean}`,
    }),
  )('%s', async (_, content) => {
    const report = await reportOfFile(content);
    expect(report.tools).toEqual(expected.tools);
    expect(report.totals.calls).toBe(5);
    expect(report.input.damaged_lines).toBe(0);
  });

  test('duplicate spans, in one file or across files', async () => {
    const report = await json(['report', folder({ 'a.jsonl': clean + line(first), 'b.json': pretty(second) })]);
    expect(report.tools).toEqual(expected.tools);
    expect(report.input.duplicate_spans).toBe(5);
  });

  test('the same spans with hex and with base64 ids', async () => {
    const report = await reportOfFile(clean + JSON.stringify({ batches: tempoBatches(first) }));
    expect(report.tools).toEqual(expected.tools);
    expect(report.input.duplicate_spans).toBe(3);
  });

  test('rotated files, beside a dangling link and a gzip file that was cut short', async () => {
    const path = folder({
      'a.jsonl.1': line(first.slice(0, 1)),
      'a.jsonl.2.gz': gzipSync(line(first.slice(1))),
      'a.jsonl-20260301.gz': gzipSync(line(second) + line(lost)).subarray(0, -40),
    });
    symlinkSync(join(path, 'gone'), join(path, 'link.jsonl'));
    const report = await json(['report', path]);
    expect(report.tools).toEqual(expected.tools);
    expect(report.input.skipped_files).toEqual([join(path, 'a.jsonl-20260301.gz'), join(path, 'link.jsonl')]);
  });

  test('a folder with other files in it', async () => {
    const path = folder({ 'a.jsonl': clean, 'new.jsonl': '', 'package.json': '{\n"a": 1\n}', 'notes.txt': line(lost) });
    const report = await json(['report', path]);
    expect(report.tools).toEqual(expected.tools);
    expect(report.input).toMatchObject({ damaged_lines: 0, skipped_files: [join(path, 'package.json')] });
  });

  test('the files of a folder named one by one, one of them still empty', async () => {
    const path = folder({ 'a.jsonl': clean, 'new.jsonl': '' });
    expect((await json(['report', join(path, 'new.jsonl'), join(path, 'a.jsonl')])).tools).toEqual(expected.tools);
  });

  test('several sources', async () => {
    const report = await json(['report', folder({ 'a.jsonl': line(first) }), '-'], line(second));
    expect(report.tools).toEqual(expected.tools);
  });
});

test('a line that spans many reads keeps its characters whole', async () => {
  const tool = '検索\u2028'.repeat(40);
  const { tools } = await reportOfFile(line(calls(2000, { tool })));
  expect(tools).toMatchObject([{ tool, calls: 2000 }]);
});

test('a time filter skips the days of the store that cannot hold a call', async () => {
  const DAY_MS = 86_400_000;
  const file = (day, spans) => [`mcp-spans-2026-03-0${day}-1-0a1b2c3d.jsonl`, line(spans)];
  // It starts a second before midnight, and so is written the next day.
  const late = call({ at: DAY_MS + 15 * 3_600_000 - 1000, ms: 5000 });
  const path = folder(Object.fromEntries([file(1, lost), file(3, [late]), file(4, lost)]));
  const page = await json(['calls', path, '--since', '2026-03-02', '--until', '2026-03-03']);
  expect(page).toMatchObject({ calls: [{ span_id: late.spanId }], input: { spans: 1 } });
  expect(await json(['calls', path, '--since', '2026-03-05'])).toMatchObject({ calls: [], input: { spans: 0 } });
});

test('a source large enough for several threads gives what a small one does', async () => {
  const traffic = [
    ...shopTraffic(),
    call({ session: 's', with: { task_id: 't_1' } }),
    taskEnd('t_1', { outcome: 'crashed' }),
  ];
  const lines = traffic.map((one) => line([one]));
  lines[lines.length - 9] = 'damage\n';
  const padded = folder({ 'a.jsonl': lines.map((text) => text.replace('{', `{${' '.repeat(8000)}`)).join('') });
  const small = folder({ 'a.jsonl': lines.join('') });
  for (const command of ['report', 'calls']) {
    const [many, one] = [await run([command, padded, '--json']), await run([command, small, '--json'])];
    expect(one.stdout).toContain(`a.jsonl:${lines.length - 8}"`);
    expect(JSON.parse(many.stdout.replace(padded, small))).toEqual(JSON.parse(one.stdout));
  }
});

describe('damage', () => {
  const tornPretty = pretty(lost).split('\n').slice(0, 30).join('\n');

  test.each([
    ['a torn last line', clean + line(lost).slice(0, -200), 1, 3],
    ['a line torn after its first brace', `{\n${clean}`, 1, 1],
    [
      'two torn lines in a row',
      `${line(first)}${line(lost).slice(0, 900)}\n${line(lost).slice(0, 40)}\n${line(second)}`,
      2,
      2,
    ],
    ['log output', `${line(first)}[info] listening {port}\n\0\0\0\n${line(second)}`, 2, 2],
    ['a corrupt line of balanced braces', line(lost).replace(':', '') + clean, 1, 1],
    ['a torn pretty-printed document', `${tornPretty}\n${pretty(first)}${pretty(second)}`, 31, 1],
  ])('%s is skipped and counted', async (_, content, lines, firstLine) => {
    const report = await json(['report', '-'], content);
    expect(report.tools).toEqual(expected.tools);
    expect(report.input).toMatchObject({ damaged_lines: lines, first_damage: `standard input:${firstLine}` });
  });

  test('is mentioned by every command', async () => {
    for (const args of [
      ['report', '-'],
      ['calls', '-'],
      ['show', '-', first[0].spanId],
    ]) {
      const { stdout } = await run(args, `${clean}{"resourceSp`);
      expect(stdout).toContain('Skipped 1 damaged line, starting at standard input:3.');
    }
  });

  test('a call without a time, an id, a kind or a known outcome is counted, not guessed at', async () => {
    const broken = [
      { ...call(), endTimeUnixNano: '1e30' },
      { ...call(), spanId: '' },
      call({ kind: null }),
      call({ outcome: 'new' }),
    ];
    const report = await reportOf([...first, ...second, ...broken]);
    expect(report.tools).toEqual(expected.tools);
    expect(report.input.unreadable_spans).toBe(4);
  });
});

describe('a source that cannot be used names the cause', () => {
  test.each([
    ['an empty folder', {}, /folder .* is empty/],
    ['a folder of other files', { 'a.txt': 'a' }, /no \.json, \.jsonl or \.ndjson files/],
    ['an empty file', { 'a.jsonl': '\n' }, /a\.jsonl is empty/],
    ['a table', { 'a.json': 'tool,calls\nsearch,3\n' }, /from line 1 of .*a\.json is not valid JSON/],
    ['UTF-16', { 'a.json': Buffer.from(`\ufeff${clean}`, 'utf16le') }, /in UTF-8/],
    ['other JSON', { 'a.json': '{"data":[]}' }, /not a trace export/],
    [
      "another tracer's listing",
      { 'a.json': line([span({ attributes: { 'mcp.method.name': 'tools/list' } })]) },
      /none is a server span/,
    ],
    ['spans of no MCP server', { 'a.json': line([span(), call({ kind: 3 })]) }, /of 2 spans, none is a server span/],
  ])('%s', async (_, files, message) => {
    expect(await failure(['report', folder(files)])).toMatch(message);
  });

  test('a missing path', async () => {
    expect(await failure(['report', join(folder(), 'gone')])).toMatch(/gone does not exist/);
  });

  test('empty standard input', async () => {
    expect(await failure(['calls', '-'])).toContain('standard input is empty');
  });

  test('an address without its scheme', async () => {
    expect(await failure(['report', 'localhost:16686'])).toContain('starts with http://');
  });
});
