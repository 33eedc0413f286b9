import { readdirSync, readFileSync, rmSync, statSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { spansIn } from '../support/receiver.js';
import { temporaryFolder } from './child.js';
import { linesWith, open } from './in-process.js';

const ours = (letter) => `mcp-spans-2020-01-01-1-0000000${letter}.jsonl`;
const pathsIn = (folder) => readdirSync(folder).map((name) => join(folder, name));
const bytesIn = (folder) => pathsIn(folder).reduce((sum, path) => sum + statSync(path).size, 0);
const namesIn = (folder) =>
  pathsIn(folder)
    .flatMap((path) => readFileSync(path, 'utf8').trimEnd().split('\n'))
    .flatMap((line) => spansIn(JSON.parse(line)).map(({ name }) => name));

test.each([
  [{}, 'bcd', 0],
  [{ MCP_SPANS_DAYS: '90' }, 'abcd', 0],
  [{ MCP_SPANS_DAYS: '1.5' }, 'b', 0],
  [{ MCP_SPANS_MAX_MB: '0.002' }, 'bd', 0],
  [{ MCP_SPANS_DAYS: '90d' }, 'abcd', 1],
  [{ MCP_SPANS_DAYS: '0' }, 'abcd', 1],
  [{ MCP_SPANS_MAX_MB: '-1' }, 'bcd', 1],
  [{ MCP_SPANS_MAX_MB: '1,024' }, 'bcd', 1],
])('with %o, a start keeps the files %s and all that are not its own, with %i lines', (env, kept, lines) => {
  const folder = temporaryFolder();
  const ages = { [ours('a')]: 31, [ours('b')]: 1, [ours('c')]: 29, [ours('d')]: 2, 'mcp-spans-backup.jsonl': 99 };
  for (const [name, days] of Object.entries(ages)) {
    const then = new Date(Date.now() - days * 86_160_000);
    writeFileSync(join(folder, name), ' '.repeat(1000));
    utimesSync(join(folder, name), then, then);
  }
  symlinkSync('mcp-spans-backup.jsonl', join(folder, ours('e')));
  open({ MCP_SPANS_DIR: folder, ...env });
  expect(readdirSync(folder)).toEqual([...Array.from(`${kept}e`, ours), 'mcp-spans-backup.jsonl']);
  expect(linesWith(`${Object.keys(env)[0]} is not used`)).toHaveLength(lines);
});

test('a limit with no folder gets a line', () => {
  const { atStart } = open({ MCP_SPANS_MAX_MB: '5', OTEL_TRACES_EXPORTER: 'none', OTEL_METRICS_EXPORTER: 'none' });
  expect(atStart).toEqual([expect.stringMatching(/MCP_SPANS_MAX_MB .*no span folder/)]);
});

test.each([1, 4])('%i writers keep a folder under its cap, nearly full of the newest spans', async (count) => {
  const folder = temporaryFolder();
  const writers = Array.from({ length: count }, () => open({ MCP_SPANS_DIR: folder, MCP_SPANS_MAX_MB: '0.2' }));
  for (let round = 0; round < 12; round++) {
    for (const writer of writers) writer.spans(40 / count, { name: `round ${round}`, kilobytes: 1 });
    await Promise.all(writers.map((writer) => writer.flush()));
    expect(bytesIn(folder)).toBeLessThanOrEqual(200_000);
  }
  expect(bytesIn(folder)).toBeGreaterThan(160_000);
  const inRound = (round) => namesIn(folder).filter((name) => name === `round ${round}`).length;
  expect([6, 11].map(inRound)).toEqual([0, 40]);
  expect(linesWith(folder)).toEqual([]);
});

test('a writer whose folder was deleted goes on in a new file', async () => {
  const folder = temporaryFolder();
  const writer = open({ MCP_SPANS_DIR: folder });
  writer.spans(1);
  await writer.flush();
  const before = readdirSync(folder);
  rmSync(folder, { recursive: true });
  writer.spans(1, { name: 'after' });
  await writer.flush();
  expect(namesIn(folder)).toEqual(['after']);
  expect(readdirSync(folder)).not.toEqual(before);
});

test('a span that is larger than the cap is dropped with a line, and takes no other with it', async () => {
  const folder = temporaryFolder();
  const writer = open({ MCP_SPANS_DIR: folder, MCP_SPANS_MAX_MB: '0.02' });
  writer.spans(2);
  writer.spans(1, { kilobytes: 30 });
  await writer.flush();
  expect(namesIn(folder)).toHaveLength(2);
  expect(linesWith(folder)).toEqual([expect.stringMatching(/dropped 1 span .*MCP_SPANS_MAX_MB/)]);
});
