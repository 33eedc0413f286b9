import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { resolve, win32 } from 'node:path';
import { fieldsOf } from '../methods/fields.js';
import type { Launch } from './entries.js';
import { withHome } from './folders.js';

/** What a command line has to do with mcp-spans. */
export interface Standing {
  /** `wrapped` is the form that `setup` writes. */
  readonly is: 'plain' | 'wrapped' | 'wrapped_by_hand' | 'preloaded' | 'log_server';
  /** `wrap`'s options. Unknown where the whole line is one string for a shell. */
  readonly flags?: readonly string[];
  /** How many words stand before the server's own command. */
  readonly serverAt?: number;
}

/** The command, or the package as a launcher takes it: with a version, or as an archive. */
const OUR_NAME = /(?:^|[/\\:])mcp-spans(?:[@#][^/\\]*|-\d[^/\\]*|\.(?:cmd|exe|ps1|git))?[/\\]?$/i;
const MAIN_SCRIPT = /(?:^|[/\\])cli[/\\]main(?:\.js)?$/;
const PRELOAD = /mcp-spans[/\\](?:dist[/\\])?register/;
const SHELL_WORD = /"([^"]*)"|'([^']*)'|[^\s;&|"']+/g;

function isOurProgram(word: string, cwd: string): boolean {
  if (OUR_NAME.test(word)) return true;
  const path = resolve(cwd, withHome(word));
  try {
    const script = existsSync(path) ? realpathSync(path) : path;
    if (!MAIN_SCRIPT.test(script)) return false;
    // Other programs have a script of this name too. One that has moved, or has no manifest, may be ours.
    const manifest = resolve(script, '../../../package.json');
    return !existsSync(manifest) || fieldsOf(JSON.parse(readFileSync(manifest, 'utf8'))).name === 'mcp-spans';
  } catch {
    return false;
  }
}

/** The place of our subcommand among the words, or -1. `npm exec` wants `--` before it. */
function indexOfOurs(subcommand: string, words: readonly string[], cwd: string): number {
  return words.findIndex(
    (word, at) => word === subcommand && isOurProgram(words[at - (words[at - 1] === '--' ? 2 : 1)] ?? '', cwd),
  );
}

export function standingOf({ words, env, cwd = '.' }: Launch): Standing {
  const wrapAt = indexOfOurs('wrap', words, cwd);
  if (wrapAt !== -1) {
    const serverAt = words.indexOf('--', wrapAt) + 1;
    if (serverAt === 0 || serverAt === words.length) return { is: 'wrapped_by_hand' };
    // Windows' rule for an absolute path takes in the other systems'.
    const [node = '', main = ''] = words;
    const isOurForm = wrapAt === 2 && win32.isAbsolute(node) && win32.isAbsolute(main) && MAIN_SCRIPT.test(main);
    return { is: isOurForm ? 'wrapped' : 'wrapped_by_hand', flags: words.slice(wrapAt + 1, serverAt - 1), serverAt };
  }
  // An argument may be a whole line for a shell.
  const split = words.flatMap((word) => [...word.matchAll(SHELL_WORD)].map(([all, a, b]) => a ?? b ?? all));
  if (indexOfOurs('wrap', split, cwd) !== -1) return { is: 'wrapped_by_hand' };
  if ([words, split].some((line) => indexOfOurs('mcp', line, cwd) !== -1)) return { is: 'log_server' };
  return { is: [...words, env.NODE_OPTIONS ?? ''].some((word) => PRELOAD.test(word)) ? 'preloaded' : 'plain' };
}
