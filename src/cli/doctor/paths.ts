import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { canRun, holdsArguments, isPath } from '../../clients/commands.js';
import type { Expanded } from '../../clients/expand.js';
import { withHome } from '../../clients/folders.js';

const SCRIPT = /\.(?:[cm]?[jt]s|py|rb|php|sh|jar|dll)$/;

/**
 * What is missing of a command line's program and script. The command is named as it is `written`, and up to its first
 * space, since neither a variable's value nor an argument is ours to print.
 */
export function missingFrom(words: readonly string[], written: string, { env, cwd, unresolved }: Expanded): string[] {
  const [command = '', script = ''] = words.map(withHome);
  const name = written.replace(/\s.*/s, ' …');
  const isKnown = !unresolved.has(words[0]!) && !unresolved.has(env.PATH ?? '') && !holdsArguments(written);
  const canBeLookedUp = isAbsolute(command) || !isPath(command) || (cwd !== undefined && isAbsolute(cwd));
  if (isKnown && canBeLookedUp && !canRun(command, cwd, { ...process.env, ...env })) {
    const cause = isPath(command) ? (existsSync(command) ? 'cannot be run' : 'does not exist') : 'is not on the PATH';
    return [`its command, ${name}, ${cause}`];
  }
  const isScriptGone =
    isKnown && isAbsolute(script) && SCRIPT.test(script) && !unresolved.has(script) && !existsSync(script);
  return isScriptGone ? [`the script that ${name} is to run, its first argument, does not exist`] : [];
}

/** For an entry that `setup` wrote. */
export function missingOfOurs([node = '', main = '']: readonly string[]): string[] {
  const moved = [...(canRun(node) ? [] : [`Node (${node})`]), ...(existsSync(main) ? [] : [`mcp-spans (${main})`])];
  return moved.map((what) => `${what} is gone`);
}

export function missingFolder({ cwd, unresolved }: Expanded): string[] {
  return cwd && isAbsolute(cwd) && !unresolved.has(cwd) && !existsSync(cwd) ? ['its cwd does not exist'] : [];
}
