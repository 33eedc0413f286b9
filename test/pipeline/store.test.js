import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { isServerCall, spansIn, until } from '../support/receiver.js';
import { app, pingOnce, PRELOAD, receiverForTest, run, runScript, temporaryFolder } from './child.js';

const linesIn = (folder) =>
  readdirSync(folder).flatMap((file) => readFileSync(join(folder, file), 'utf8').trimEnd().split('\n'));
const callsIn = (folder) => linesIn(folder).map(JSON.parse).flatMap(spansIn).filter(isServerCall);

test.concurrent(
  'several processes write OTLP JSON lines that only the owner can read, and that the command reads',
  async () => {
    const folder = join(temporaryFolder(), 'new', 'spans');
    const children = [1, 2, 3].map(() => run([app('burst.mjs'), '130', '10'], { MCP_SPANS_DIR: folder }));
    await Promise.all(children.map(({ exited }) => exited));
    // An attempt on the default endpoint would have been reported.
    expect(children.map(({ stderr }) => stderr)).toEqual(['', '', '']);
    expect(callsIn(folder)).toHaveLength(390);
    expect([folder, join(folder, readdirSync(folder)[0])].map((path) => statSync(path).mode & 0o777)).toEqual([
      0o700, 0o600,
    ]);

    const report = run(['dist/cli/main.js', 'report', folder, '--json'], {});
    await report.exited;
    expect(JSON.parse(report.stdout).tools).toMatchObject([{ tool: 'stock', calls: 390, errors: 0 }]);
  },
);

test.concurrent('with an endpoint too, both are written', async () => {
  const [folder, receiver] = [temporaryFolder(), await receiverForTest()];
  await pingOnce({ ...receiver.env, MCP_SPANS_DIR: folder });
  expect(callsIn(folder)).toEqual(receiver.calls());
  expect(receiver.calls()).toHaveLength(1);
});

test.concurrent(
  'a folder that cannot be written spares the calls and its losses are reported at first and at the end',
  async () => {
    const file = join(temporaryFolder(), 'a-file');
    writeFileSync(file, '');
    const child = await run([...PRELOAD, app('sdk1.mjs')], { MCP_SPANS_DIR: join(file, 'spans') }).initialize();
    await child.call('ping');
    await until(() => child.stderr);
    expect((await child.call('ping')).result.content).toHaveLength(1);
    expect(await child.close()).toEqual([0, null]);
    expect(child.warnings()).toEqual(
      [2, 4].map((total) => expect.stringMatching(`dropped ${total} spans .* the folder .*ENOTDIR`)),
    );
  },
);

describe.concurrent('under the permission model', () => {
  const permission = process.allowedNodeEnvironmentFlags.has('--permission')
    ? '--permission'
    : '--experimental-permission';

  test.each([
    ['with leave to write there', (folder) => ['--allow-worker', `--allow-fs-write=${folder}`], 1, []],
    [
      'with leave to write elsewhere',
      () => ['--allow-worker', `--allow-fs-write=${temporaryFolder()}`],
      0,
      [/--allow-fs-write/],
    ],
    ['with no leave for threads', (folder) => [`--allow-fs-write=${folder}`], 0, [/--allow-worker/, /dropped 1 span/]],
  ])('%s', async (_, flagsFor, files, lines) => {
    const folder = temporaryFolder();
    const flags = [permission, '--allow-fs-read=*', ...flagsFor(folder), ...PRELOAD];
    const child = await runScript("tracer.startSpan('work').end()", { MCP_SPANS_DIR: folder }, flags);
    expect(await child.exited).toEqual([0, null]);
    expect(readdirSync(folder)).toHaveLength(files);
    expect(child.warnings()).toEqual(lines.map((line) => expect.stringMatching(line)));
  });
});
