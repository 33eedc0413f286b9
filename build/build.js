// Makes dist/. The code is bundled into a few chunks, with the packages it uses but for OpenTelemetry's API. Each source
// file keeps a module of its own name, which re-exports from its chunk, so there is one copy of everything.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { builtinModules, createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { build } from 'rolldown';
import { esmExternalRequirePlugin } from 'rolldown/plugins';
import { chunksByRoots } from './chunks.js';
import { licenceNotices } from './licences.js';
import { bundlePage } from './page.js';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const sourceOf = (built) => resolve(built.replace(/dist\/(.*)\.js$/, 'src/$1.ts'));
const libraryEntries = Object.values(manifest.exports)
  .filter((file) => file.endsWith('.js'))
  .map(sourceOf);
/** The command loads these on threads that trace nothing, so they must not bring the whole library along. */
const leanRoots = ['src/cli/reading.ts', 'src/cli/relay/wrap.ts', 'src/config-file.ts'].map((file) => resolve(file));

const forNode = {
  platform: 'node',
  // The ES builds can be shaken down to the parts in use.
  resolve: { mainFields: ['module', 'main'], conditionNames: ['module', 'node', 'import', 'default'] },
  checks: { pluginTimings: false },
};

function checkTypesAndDeclare() {
  const typescript = dirname(createRequire(import.meta.url).resolve('typescript/package.json'));
  return once(spawn(process.execPath, [join(typescript, 'bin/tsc')], { stdio: 'inherit' }), 'exit');
}

/** A script that needs no file beside it. */
async function bundleExportThread() {
  const output = { format: 'cjs', minify: true, comments: false };
  return (await build({ ...forNode, input: 'src/pipeline/delivery/thread/main.ts', write: false, output })).output[0];
}

async function bundlePackage() {
  const [thread, page] = await Promise.all([bundleExportThread(), bundlePage()]);
  const sources = readdirSync('src', { recursive: true }).filter((file) =>
    /^(?!page.browser).*(?<!\.d)\.ts$/.test(file),
  );
  const texts = { EXPORT_THREAD_SOURCE: thread.code, PAGE_SCRIPT: page.script, PAGE_STYLE: page.style };
  const chunks = chunksByRoots({ libraryEntries, leanRoots });
  const { output } = await build({
    ...forNode,
    input: Object.fromEntries(sources.map((file) => [file.slice(0, -'.ts'.length), join('src', file)])),
    transform: {
      define: Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, JSON.stringify(text)])),
    },
    preserveEntrySignatures: 'allow-extension',
    // A user's bundler can follow an import, but not a require() that is made at run time.
    plugins: [
      chunks.plugin,
      esmExternalRequirePlugin({ external: [...Object.keys(manifest.peerDependencies), ...builtinModules] }),
    ],
    output: {
      dir: 'dist',
      chunkFileNames: 'chunks/[name].js',
      comments: false,
      minifyInternalExports: false,
      codeSplitting: { includeDependenciesRecursively: false, groups: [{ name: chunks.name }] },
    },
  });
  return [thread, page.chunk, ...output];
}

rmSync('dist', { recursive: true, force: true });
const [[typeErrors], output] = await Promise.all([checkTypesAndDeclare(), bundlePackage()]);
writeFileSync('dist/THIRD-PARTY-LICENSES.txt', licenceNotices(output));
for (const bin of Object.values(manifest.bin)) chmodSync(bin, 0o755);
process.exitCode = typeErrors;
