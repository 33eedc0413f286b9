import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { until } from '../support/receiver.js';
import { post } from '../support/setups.js';
import {
  app,
  pingOnce,
  PRELOAD,
  receiverForTest,
  run,
  runScript,
  startScript,
  temporaryFolder,
} from '../pipeline/child.js';

const ADVICE = /mcp-spans wrap.*instrument\(\)/;

async function bundle(entry, name, options) {
  const outfile = join(temporaryFolder(), name);
  await build({
    entryPoints: [entry],
    outfile,
    bundle: true,
    platform: 'node',
    minify: true,
    logLevel: 'error',
    ...options,
  });
  return outfile;
}

describe.concurrent("a user's bundle", () => {
  test.each([
    ['bundle.cjs', { format: 'cjs', keepNames: true }],
    ['bundle.mjs', { format: 'esm', keepNames: true }],
  ])('%s, made with %o, exports, or says that it needs instrument()', async (name, options) => {
    const receiver = await receiverForTest();
    const program = await bundle(app('instrumented.mjs'), name, options);
    const child = await pingOnce(receiver.env, [program]);
    expect(receiver.spans.map((span) => span.name)).toEqual(['query', 'tools/call ping']);
    expect(child.stderr).toBe('');
    const forgetful = await pingOnce({ ...receiver.env, FORGETS: '1' }, [program]);
    expect(forgetful.warnings()).toEqual([expect.stringMatching(ADVICE)]);
  });
});

describe.concurrent('the preload', () => {
  test('says once that it records nothing of a bundled server, though it is not the main script', async () => {
    const main = join(temporaryFolder(), 'main.cjs');
    writeFileSync(main, `require(${JSON.stringify(await bundle(app('sdk1.cjs'), 'bundle.cjs'))});`);
    const child = await pingOnce((await receiverForTest()).env, [...PRELOAD, main]);
    expect(child.warnings()).toEqual([expect.stringMatching(ADVICE)]);
  });

  test('says so of a main script that speaks MCP, though nobody calls it', async () => {
    const main = join(temporaryFolder(), 'main.cjs');
    writeFileSync(main, "exports.methods = ['tools/call', 'notifications/initialized'];");
    const child = run([...PRELOAD, main], (await receiverForTest()).env);
    await child.exited;
    expect(child.warnings()).toEqual([expect.stringMatching(ADVICE)]);
  });

  test('says so of a server on HTTP', async () => {
    const server = `(await import('node:http')).createServer((_, response) => response.end('{}'))
      .listen(0, '127.0.0.1', function () { console.log(this.address().port); });`;
    const child = startScript(server, (await receiverForTest()).env);
    await post(`http://127.0.0.1:${Number(await until(() => child.stdout))}`, { name: 'ping' });
    await until(() => child.stderr);
    expect(child.warnings()).toEqual([expect.stringMatching(ADVICE)]);
  });

  test('says nothing of another program, and leaves its output as it was', async () => {
    const text = `for (let id = 0; id < 30; id++) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: {} }));
      console.log(Object.hasOwn(process.stdout, 'write'));`;
    const child = await runScript(text, (await receiverForTest()).env);
    expect(child.messages()).toEqual([
      ...Array.from({ length: 30 }, (_, id) => ({ jsonrpc: '2.0', id, result: {} })),
      false,
    ]);
    expect(child.stderr).toBe('');
  });
});

describe('the built package', () => {
  async function filesAndImportsOf(entry) {
    const options = {
      bundle: true,
      platform: 'node',
      format: 'esm',
      packages: 'external',
      write: false,
      metafile: true,
    };
    const { inputs } = (await build({ ...options, entryPoints: [`dist/${entry}.js`] })).metafile;
    const imports = Object.values(inputs).flatMap((input) => input.imports.filter(({ external }) => external));
    return { code: Object.keys(inputs).map((file) => readFileSync(file, 'utf8')), imports };
  }

  test('needs no package but the API, and has the licences of those that it holds', async () => {
    const { code, imports } = await filesAndImportsOf('register');
    const packages = imports.map(({ path }) => path).filter((path) => !process.getBuiltinModule(path));
    expect(new Set(packages)).toEqual(new Set(['@opentelemetry/api']));
    const held = new Set(code.join().match(/(?<=^\/\/ .*node_modules\/)@opentelemetry\/[^/]+/gm));
    expect(held).toContain('@opentelemetry/resources');
    const notices = readFileSync('dist/THIRD-PARTY-LICENSES.txt', 'utf8');
    for (const name of [...held, '@opentelemetry/otlp-transformer', 'Apache License']) expect(notices).toContain(name);
  });

  test.each([
    ['register', true],
    ['register-dimensional', false],
    ['dimensional', false],
    ['pipeline/index', false],
  ])('in the chunks of %s, there is code that captures bodies: %s', async (entry, isThere) => {
    const { code } = await filesAndImportsOf(entry);
    expect(/function (?:scrub|captureBodies)\(/.test(code.join())).toBe(isThere);
  });
});
