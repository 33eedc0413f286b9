import { build } from 'esbuild';
import * as dimensional from 'mcp-spans/dimensional';
import { expect, test } from 'vitest';

/** Each file that an entry point can load, with what it imports. */
async function importGraph(...entryPoints) {
  const options = { bundle: true, platform: 'node', format: 'esm', packages: 'external', outdir: 'unused' };
  const { metafile } = await build({ ...options, entryPoints, write: false, metafile: true });
  return Object.entries(metafile.inputs).map(([file, { imports }]) => [file, imports.map(({ path }) => path)]);
}

const BODY_CODE = /\/(?:bodies|record-ids|scrub|scrub-structure|body-writer)\.js$/;
const bodyCodeIn = async (entry) => (await importGraph(entry)).filter(([file]) => BODY_CODE.test(file));

test('the code that captures bodies is absent from the dimensional entry points', async () => {
  expect(await bodyCodeIn('dist/index.js')).toHaveLength(5);
  for (const entry of ['dimensional', 'register-dimensional', 'pipeline/index']) {
    expect(await bodyCodeIn(`dist/${entry}.js`)).toEqual([]);
  }
  expect(Object.keys(dimensional)).toEqual(['McpInstrumentation', 'RedactingSpanProcessor', 'argsHash']);
});

test.each([
  ['privacy', /^(?:dist\/privacy\/|node:)/],
  ['methods', /^dist\/(?:methods|privacy)\//],
  [
    '(?:taps|telemetry|processor)',
    /^(?:dist\/(?!pipeline|report|cli)|node:|@opentelemetry\/(?:api|semantic-conventions)$)/,
  ],
])('%s imports only %s', async (folder, allowed) => {
  const files = (await importGraph('dist/register.js')).filter(([file]) => new RegExp(`^dist/${folder}/`).test(file));
  expect(files.length).toBeGreaterThan(5);
  expect(files.flatMap(([, imports]) => imports).filter((path) => !allowed.test(path))).toEqual([]);
});
