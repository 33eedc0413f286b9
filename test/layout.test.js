import { build } from 'esbuild';
import * as dimensional from 'mcp-spans/dimensional';
import { expect, test } from 'vitest';

/** Each file that an entry point can load, with what it imports. */
async function importGraph(...entryPoints) {
  const options = { bundle: true, platform: 'node', format: 'esm', packages: 'external', outdir: 'unused' };
  const { metafile } = await build({ ...options, entryPoints, write: false, metafile: true });
  return Object.entries(metafile.inputs).map(([file, { imports }]) => [file, imports.map(({ path }) => path)]);
}

const BODY_CODE = /\/(?:bodies|field-plans|scrub|scrub-structure|body-writer)\.ts$/;
const bodyCodeIn = async (entry) => (await importGraph(entry)).filter(([file]) => BODY_CODE.test(file));

test('the code that captures bodies is absent from the dimensional entry points', async () => {
  expect(await bodyCodeIn('src/index.ts')).toHaveLength(5);
  for (const entry of ['dimensional', 'register-dimensional', 'pipeline/index']) {
    expect(await bodyCodeIn(`src/${entry}.ts`)).toEqual([]);
  }
  expect(Object.keys(dimensional)).toEqual(['McpInstrumentation', 'RedactingSpanProcessor', 'argsHash']);
});

test.each([
  ['privacy', /^(?:src\/privacy\/|node:)/],
  ['methods', /^src\/(?:methods|privacy)\//],
  [
    '(?:taps|telemetry|processor)',
    /^(?:src\/(?!pipeline|report|cli)|node:|@opentelemetry\/(?:api|semantic-conventions)$)/,
  ],
])('%s imports only %s', async (folder, allowed) => {
  const files = (await importGraph('src/register.ts')).filter(([file]) => new RegExp(`^src/${folder}/`).test(file));
  expect(files.length).toBeGreaterThan(5);
  expect(files.flatMap(([, imports]) => imports).filter((path) => !allowed.test(path))).toEqual([]);
});
