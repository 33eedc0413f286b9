import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { PRELOAD, receiverForTest, run, temporaryFolder } from './child.js';

/** The program of `apps/sets-globals.cjs`, in a folder with a copy of the API of its own. */
function withOwnApi(version) {
  const folder = temporaryFolder();
  const api = join(folder, 'node_modules/@opentelemetry/api');
  cpSync(resolve('node_modules/@opentelemetry/api/package.json'), join(api, 'package.json'));
  const filter = (path) => !/\.(?:map|ts)$/.test(path);
  for (const part of ['src', 'esm']) {
    cpSync(resolve('node_modules/@opentelemetry/api/build', part), join(api, 'build', part), {
      recursive: true,
      filter,
    });
    const file = join(api, 'build', part, 'version.js');
    writeFileSync(file, readFileSync(file, 'utf8').replace(/'1\.\d+\.\d+'/, `'${version}'`));
  }
  cpSync('test/pipeline/apps/sets-globals.cjs', join(folder, 'main.cjs'));
  return join(folder, 'main.cjs');
}

async function bundled(entry) {
  const outfile = join(temporaryFolder(), 'bundle.cjs');
  await build({ entryPoints: [entry], outfile, bundle: true, minify: true, platform: 'node' });
  return outfile;
}

describe.concurrent("the program's provider, context manager and propagator win", () => {
  test.each([
    ['our copy of the API', () => 'test/pipeline/apps/sets-globals.cjs'],
    ['a second copy', () => withOwnApi('1.9.1')],
    ['an older copy', () => withOwnApi('1.4.0')],
    ['an older copy in a minified bundle', () => bundled(withOwnApi('1.9.0'))],
  ])('through %s', async (_, program) => {
    const receiver = await receiverForTest();
    const child = run([...PRELOAD, await program()], receiver.env);
    await child.exited;
    expect(JSON.parse(child.stdout)).toEqual({
      registered: [true, true, true],
      again: [false, false, false],
      spans: ['early tracer', 'late tracer'],
      context: 'own',
      fields: ['own'],
    });
    expect(receiver.spans).toMatchObject([{ name: 'before' }]);
    expect(child.warnings()).toEqual([expect.stringContaining('its own tracer provider')]);
  });
});
