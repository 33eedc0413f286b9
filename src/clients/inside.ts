import { readFileSync, statSync } from 'node:fs';
import { resolve, win32 } from 'node:path';
import { shellWords } from './commands.js';
import type { Expanded } from './expand.js';
import { withHome } from './folders.js';
import { isOurFile } from './own-files.js';

/** What shows that a server traces itself. */
export type Sign = 'preload' | 'import' | 'folder';

const PRELOAD = /mcp-spans[/\\](?:dist[/\\])?register/;
const PRELOAD_FILE = /(?<=[/\\])dist[/\\]register(?:-dimensional)?\.js$/;
const SCRIPT = /\.[cm]?[jt]s$/;
/** Before a path, as in `--import=file:///srv/tracing.js`. */
const BEFORE_PATH = /^(?:--[\w-]+=)?(?:file:\/\/)?/;
/** At the start of a line that is no comment. */
const IMPORT =
  /^(?![ \t]*(?:\/[/*]|\*|import type\b)).*\b(?:from|import|require)[ (]{0,2}['"]mcp-spans(?:\/[\w/]+)?['"]/m;
const LARGEST_SCRIPT_BYTES = 8 * 2 ** 20;
/** The library runs only in JavaScript. */
const PYTHON = /^(?:uvx?|pipx|python[\d.]*)(?:\.exe)?$/i;

function importsUs(path: string): boolean {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= LARGEST_SCRIPT_BYTES && IMPORT.test(readFileSync(path, 'utf8'));
  } catch {
    return false;
  }
}

/**
 * For a server's own command line. Of our variables only the folder is a sign, and only if no `wrap` takes it: the
 * others, such as the hash key, are set for `wrap` as well.
 */
export function signOfTracing(
  { words, env, cwd = '.' }: Pick<Expanded, 'words' | 'env' | 'cwd'>,
  wrapTakesFolder = false,
): Sign | undefined {
  const all = [...words, ...shellWords([...words, env.NODE_OPTIONS ?? ''])];
  const scripts = [...new Set(all)]
    .filter((word) => SCRIPT.test(word))
    .map((word) => resolve(cwd, withHome(word.replace(BEFORE_PATH, ''))));
  if (all.some((word) => PRELOAD.test(word)) || scripts.some((path) => isOurFile(path, PRELOAD_FILE))) return 'preload';
  if (scripts.some(importsUs)) return 'import';
  const hasFolder = Boolean(env.MCP_SPANS_DIR?.trim()) && !wrapTakesFolder;
  return hasFolder && !PYTHON.test(win32.basename(words[0] ?? '')) ? 'folder' : undefined;
}
