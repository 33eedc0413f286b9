import { build } from 'esbuild';

/** Bundles a Worker's source with the settings of `wrangler deploy --minify`. Its imports start from the project's root. */
export async function bundleWorker(contents) {
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    format: 'esm',
    target: 'es2024',
    conditions: ['workerd', 'worker', 'browser'],
    external: ['node:*', 'cloudflare:*'],
    minify: true,
    keepNames: true,
    metafile: true,
    write: false,
  });
  const [{ imports }] = Object.values(metafile.outputs);
  return { code: outputFiles[0].text, imports: [...new Set(imports.map(({ path }) => path))] };
}
