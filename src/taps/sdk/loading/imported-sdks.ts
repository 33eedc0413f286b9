import { readdirSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { isBun, isNode, nodeFlags } from '../../../runtime.js';
import { hookExport } from '../hook-exports.js';

const PRELOAD_ENTRY = /mcp-spans\/register|dist[\\/]register(?:-dimensional)?\.js/;
const SDK_1_FILES = ['server/index.js', 'server/mcp.js', 'client/index.js'];

/** For each package, from the path of its CommonJS entry to the ES modules that hold its classes. */
const ES_MODULES_BESIDE: Readonly<Record<string, (folder: string) => string[]>> = {
  '@modelcontextprotocol/sdk/types.js': (folder) => SDK_1_FILES.map((file) => join(folder, '../esm', file)),
  '@modelcontextprotocol/client': (folder) => [join(folder, 'index.mjs')],
  // Where it can, this leaves the entry file to the load hook, as only that can replace its functions.
  '@modelcontextprotocol/server': (folder) => {
    const chunk = readdirSync(folder).find((file) => /^mcp-.*\.mjs$/.test(file));
    return [join(folder, chunk ?? 'index.mjs')];
  },
};

/** Bun's `require` passes by the CommonJS hook. */
function commonJsFilesOf(specifier: string, entry: string): string[] {
  return specifier.endsWith('/types.js') ? SDK_1_FILES.map((file) => join(dirname(entry), file)) : [entry];
}

const mainScript = (): string => realpathSync(process.argv[1] ?? '');

function hookClassesNear(base: () => string, specifier: string): void {
  try {
    const require = createRequire(base());
    const entry = require.resolve(specifier);
    const files = ES_MODULES_BESIDE[specifier]!(dirname(entry));
    if (isBun) files.push(...commonJsFilesOf(specifier, entry));
    for (const file of files) {
      for (const exported of Object.values(require(file) as object)) {
        if (typeof exported === 'function' && /^[A-Z]/.test(exported.name)) hookExport(exported.name, exported);
      }
    }
  } catch {
    // That SDK is not installed here.
  }
}

/**
 * A program's static imports are all loaded before any of its code runs, too early for a load hook. Node cannot list
 * the ES modules it has loaded, so this loads the SDKs that the program can reach, which gives the same instances.
 */
export function hookImportedSdks(): void {
  const bases = [mainScript, (): string => join(process.cwd(), 'index.js')];
  for (const base of bases) {
    for (const specifier of Object.keys(ES_MODULES_BESIDE)) hookClassesNear(base, specifier);
  }
}

/**
 * A loader such as tsx gives a `.cts` program a `require` that passes by the CommonJS hook. It does reuse modules that
 * are loaded already, so the 2.x packages are loaded for it here.
 */
export function requireSdksForTranspiledMain(): void {
  if (!process.argv[1]?.endsWith('.cts')) return;
  for (const specifier of ['@modelcontextprotocol/server', '@modelcontextprotocol/client']) {
    try {
      createRequire(mainScript())(specifier);
    } catch {
      // That SDK is not installed here.
    }
  }
}

/** Whether hooks were in place before the program's first import. False when it imports `mcp-spans/register` itself. */
export function hasPreloadFlag(): boolean {
  return isNode && PRELOAD_ENTRY.test(nodeFlags());
}
