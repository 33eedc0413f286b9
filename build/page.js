import { build as buildStyle } from 'esbuild';
import { build } from 'rolldown';
import { licenceNotices } from './licences.js';

/** The browser's script and style sheet, each as one text that can stand inside an HTML element. */
export async function bundlePage() {
  const [{ output }, { outputFiles }] = await Promise.all([
    build({
      input: 'src/page/browser/main.tsx',
      platform: 'browser',
      tsconfig: 'src/page/browser/tsconfig.json',
      // The page shares its tables and sentences with the command. What their files import for other ends falls away.
      external: /^node:/,
      treeshake: { moduleSideEffects: false },
      checks: { pluginTimings: false },
      write: false,
      output: { minify: true, comments: false },
    }),
    buildStyle({ entryPoints: ['src/page/browser/style/page.css'], bundle: true, minify: true, write: false }),
  ]);
  const [chunk] = output;
  if (chunk.imports.length > 0) throw new Error(`The page uses code that needs ${chunk.imports.join(', ')}`);
  // A saved page is passed around without the package, and so carries its own notices.
  const script = `/*\n${licenceNotices([chunk]).replaceAll('\r', '')}*/\n${chunk.code}`;
  const style = outputFiles[0].text;
  if (/<!--|<\/?(?:script|style)/i.test(script + style))
    throw new Error('The page has text that would end its element');
  return { chunk, script, style };
}
