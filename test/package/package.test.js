// Installs the package as users do, into empty folders. Needs the npm registry, and NODE_24 set to a Node 24 binary.
import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { receiverForTest, temporaryFolder } from '../pipeline/child.js';

const exec = promisify(execFile);
const SDK_1 = ['@modelcontextprotocol/sdk@1'];
const sdk2 = (version) => [`@modelcontextprotocol/server@${version}`, `@modelcontextprotocol/client@${version}`];
const otel = (stable, experimental) => [
  `@opentelemetry/sdk-trace@${stable}`,
  `@opentelemetry/exporter-trace-otlp-proto@${experimental}`,
  `@opentelemetry/instrumentation@${experimental}`,
];

const packFolder = mkdtempSync(join(tmpdir(), 'mcp-spans-pack-'));
let tarball;
let packedFiles;
beforeAll(async () => {
  const [packed] = JSON.parse((await exec('npm', ['pack', '--json', '--pack-destination', packFolder])).stdout);
  tarball = join(packFolder, packed.filename);
  packedFiles = packed.files.map(({ path }) => path);
});
afterAll(() => rmSync(packFolder, { recursive: true }));

function nodeBinary(major) {
  if (major !== 24) return process.execPath;
  if (!process.env.NODE_24) throw new Error('Set NODE_24 to a Node 24 binary; .ci/run shows one way to get it.');
  return resolve(process.env.NODE_24);
}

/** A new project with the test programs in it. Gives a function that runs a command there, and fails on any stderr. */
async function install(packages, major) {
  const cwd = temporaryFolder();
  const outer = Object.entries(process.env).filter(([name]) => !/^(?:npm_(?!config_registry)|OTEL_)/.test(name));
  const env = { ...Object.fromEntries(outer), PATH: dirname(nodeBinary(major)) + delimiter + process.env.PATH };
  const run = async (command, args, extraEnv) => {
    const { stdout, stderr } = await exec(command, args, { cwd, env: { ...env, ...extraEnv } });
    expect(
      stderr.replace(/^npm (?:notice|warn skipping integrity check for git|warn Unknown user config).*\n/gm, ''),
    ).toBe('');
    return stdout;
  };
  cpSync('test/package/apps', cwd, { recursive: true });
  writeFileSync(join(cwd, 'package.json'), '{ "private": true }');
  await run('npm', ['install', '--no-audit', '--no-fund', ...packages]);
  const versionOf = (name) => JSON.parse(readFileSync(join(cwd, 'node_modules', name, 'package.json'))).version;
  return Object.assign(run, { cwd, versionOf });
}

async function expectTraced(run, nodeArgs) {
  const [folder, receiver] = [temporaryFolder(), await receiverForTest()];
  await run('node', nodeArgs, { ...receiver.env, MCP_SPANS_DIR: folder });
  const { tools } = JSON.parse(await run('npx', ['--no', 'mcp-spans', 'report', folder, '--json']));
  expect(Object.fromEntries(tools.map(({ tool, outcomes }) => [tool, outcomes]))).toMatchObject({
    get_order: { ok: 1 },
    crash: { crashed: 1 },
    '(unknown)': { unknown_tool: 1 },
  });
  expect(receiver.spans).toHaveLength(6);
  expect(receiver.bytes()).not.toContain('canary');
}

const preloaded = (program) => ['--import', 'mcp-spans/register', program];

test('holds only what users need, and passes publint and are-the-types-wrong', async () => {
  const others = packedFiles.filter(
    (path) => !/^dist\/(?!collector\/).*\.(?:js|d\.ts)$|^examples\/backends\//.test(path),
  );
  expect(packedFiles).toEqual(
    expect.arrayContaining(['examples/backends/dashboard.json', 'examples/backends/alerts.yaml']),
  );
  expect(new Set(others)).toEqual(
    new Set(['LICENSE', 'dist/THIRD-PARTY-LICENSES.txt', 'README.md', 'collector-config.yaml', 'package.json']),
  );
  await exec('npx', ['publint', 'run', '--strict', tarball]);
  // The package is ESM only; require() loads it as ESM.
  await exec('npx', ['attw', tarball, '--profile', 'esm-only']);
});

test.each([
  ['the oldest SDK 1.x', ['@modelcontextprotocol/sdk@1.17.5'], 'sdk1.mjs', 20],
  ['the newest SDK 1.x', SDK_1, 'sdk1.mjs', 20],
  ['the oldest SDK 2.x', sdk2('2.0.0'), 'sdk2.mjs', 20],
  ['the newest SDK 2.x', sdk2('2'), 'sdk2.mjs', 20],
  ['SDK 1.x on Node 24', SDK_1, 'sdk1.mjs', 24],
  ['SDK 2.x on Node 24', sdk2('2'), 'sdk2.mjs', 24],
])('the tarball traces %s with nothing else beside it', async (_, sdk, program, major) => {
  await expectTraced(await install([tarball, ...sdk], major), preloaded(program));
});

test.each(['1.9.0', '1.9.1', '1.10'])('so does it on Node 24 beside @opentelemetry/api %s', async (version) => {
  await expectTraced(await install([tarball, ...SDK_1, `@opentelemetry/api@${version}`], 24), preloaded('sdk1.mjs'));
});

test('so does an install from a git URL', async () => {
  await expectTraced(await install([`git+${pathToFileURL('.').href}`, ...SDK_1]), preloaded('sdk1.mjs'));
});

test.each([20, 24])('on Node %i, it works from require() and in a minified bundle', async (major) => {
  const run = await install([tarball, ...SDK_1], major);
  await expectTraced(run, ['require.cjs']);
  const outfile = join(temporaryFolder(), 'bundle.cjs');
  const entryPoints = [join(run.cwd, 'bundled.mjs')];
  const { warnings } = await build({
    entryPoints,
    outfile,
    bundle: true,
    minify: true,
    keepNames: true,
    platform: 'node',
  });
  expect(warnings).toEqual([]);
  await expectTraced(run, [outfile]);

  const esm = { outfile: join(temporaryFolder(), 'bundle.mjs'), format: 'esm', mainFields: ['module', 'main'] };
  await build({ entryPoints, bundle: true, platform: 'node', ...esm });
  await expectTraced(run, [esm.outfile]);
});

test.each([
  [20, '2', '0.223'],
  [24, '3', '0.302'],
])('on Node %i, it fits the types and the provider of OpenTelemetry %s.x', async (major, stable, experimental) => {
  const run = await install([tarball, ...SDK_1, ...otel(stable, experimental), '@types/node@20'], major);
  expect(run.versionOf('@opentelemetry/core')[0]).toBe(stable);
  const options = ['--strict', '--module', 'nodenext', '--types', 'node'];
  await run(resolve('node_modules/.bin/tsc'), [...options, 'own-provider.mts']);

  const receiver = await receiverForTest();
  await run('node', ['--import', './own-provider.mjs', 'sdk1.mjs'], receiver.env);
  expect(receiver.bytes().match(/mcp_spans\.outcome/g)).toHaveLength(6);
  expect(receiver.bytes().includes('"size":12345')).toBe(stable === '3');
  expect(receiver.bytes()).not.toContain('canary');
});

test("the serverless entries deliver under waitUntil, and their types need none of Node's", async () => {
  const run = await install([tarball, ...SDK_1]);
  const options = ['--strict', '--noEmit', '--module', 'preserve', '--types', ''];
  await run(resolve('node_modules/.bin/tsc'), [...options, 'serverless.mts']);
  for (const entry of ['mcp-spans/serverless', 'mcp-spans/serverless/dimensional']) {
    const receiver = await receiverForTest();
    await run('node', ['serverless-calls.mjs', entry], receiver.env);
    expect(receiver.spans).toHaveLength(6);
    expect(receiver.bytes()).not.toContain('canary');
  }
});
