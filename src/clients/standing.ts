import { resolve, win32 } from 'node:path';
import { shellWords } from './commands.js';
import type { Launch } from './entries.js';
import type { Expanded } from './expand.js';
import { withHome } from './folders.js';
import { signOfTracing, type Sign } from './inside.js';
import { isOurFile } from './own-files.js';

/** What a command line has to do with mcp-spans. */
export interface Standing {
  /** `wrapped` is the form that `setup` writes. */
  readonly is: 'plain' | 'wrapped' | 'wrapped_by_hand' | 'preloaded' | 'instrumented' | 'log_server';
  /** Why the server is taken to trace itself, whether or not it is wrapped. */
  readonly inside?: Sign | undefined;
  /** `wrap`'s options. Unknown where the whole line is one string for a shell. */
  readonly flags?: readonly string[];
  /** How many words stand before the server's own command. */
  readonly serverAt?: number;
}

/** The command, or the package as a launcher takes it: with a version, or as an archive. */
const OUR_NAME = /(?:^|[/\\:])mcp-spans(?:[@#][^/\\]*|-\d[^/\\]*|\.(?:cmd|exe|ps1|git))?[/\\]?$/i;
const MAIN_SCRIPT = /(?<=^|[/\\])[^/\\]*[/\\]cli[/\\]main(?:\.js)?$/;

/** A script that has moved, or has no manifest, may be ours. */
function isOurProgram(word: string, cwd: string): boolean {
  return OUR_NAME.test(word) || (isOurFile(resolve(cwd, withHome(word)), MAIN_SCRIPT) ?? true);
}

/** The place of our subcommand among the words, or -1. `npm exec` wants `--` before it. */
function indexOfOurs(subcommand: string, words: readonly string[], cwd: string): number {
  return words.findIndex(
    (word, at) => word === subcommand && isOurProgram(words[at - (words[at - 1] === '--' ? 2 : 1)] ?? '', cwd),
  );
}

export function standingOf({ words, cwd = '.' }: Launch, expanded: Expanded): Standing {
  const wrapAt = indexOfOurs('wrap', words, cwd);
  if (wrapAt !== -1) {
    const serverAt = words.indexOf('--', wrapAt) + 1;
    if (serverAt === 0 || serverAt === words.length) return { is: 'wrapped_by_hand' };
    // Windows' rule for an absolute path takes in the other systems'.
    const [node = '', main = ''] = words;
    const isOurForm = wrapAt === 2 && win32.isAbsolute(node) && win32.isAbsolute(main) && MAIN_SCRIPT.test(main);
    const flags = words.slice(wrapAt + 1, serverAt - 1);
    const hasOwnFolder = flags.some((flag) => /^--dir(?:=|$)/.test(flag));
    const inside = signOfTracing({ ...expanded, words: expanded.words.slice(serverAt) }, !hasOwnFolder);
    return { is: isOurForm ? 'wrapped' : 'wrapped_by_hand', flags, serverAt, inside };
  }
  const split = shellWords(words);
  if (indexOfOurs('wrap', split, cwd) !== -1) return { is: 'wrapped_by_hand' };
  if ([words, split].some((line) => indexOfOurs('mcp', line, cwd) !== -1)) return { is: 'log_server' };
  const inside = signOfTracing(expanded);
  return inside ? { is: inside === 'preload' ? 'preloaded' : 'instrumented', inside } : { is: 'plain' };
}
