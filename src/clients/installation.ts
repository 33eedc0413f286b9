import { existsSync, realpathSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** Clients often start servers without the user's PATH, so an entry names both files in full. */
export interface Installation {
  readonly node: string;
  readonly main: string;
}

/** Where npx, `pnpm dlx`, `yarn dlx` and bunx unpack what they run once. */
const LAUNCHER_CACHE = /[/\\](?:_npx|dlx|dlx-\d+|bunx-\d+-[^/\\]*)[/\\]/;
const HOMEBREW_VERSION = /\/Cellar\/([^/]+)\/[^/]+\//;

/** Homebrew deletes a version's folder at each upgrade, but keeps a link to the current one. */
export function lastingPath(node: string): string {
  const link = node.replace(HOMEBREW_VERSION, '/opt/$1/');
  return existsSync(link) && realpathSync(link) === node ? link : node;
}

export function thisInstallation(): Installation {
  return { node: lastingPath(process.execPath), main: fileURLToPath(new URL('../cli/main.js', import.meta.url)) };
}

export function isTemporary({ node, main }: Installation): boolean {
  return LAUNCHER_CACHE.test(node) || LAUNCHER_CACHE.test(main);
}
