import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';

const IS_WINDOWS = process.platform === 'win32';
const SHELL_WORD = /"([^"]*)"|'([^']*)'|[^\s;&|"']+/g;

function isRunnable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export const isPath = (command: string): boolean => /[/\\]/.test(command);

/** An argument may be a whole line for a shell. */
export function shellWords(words: readonly string[]): string[] {
  return words.flatMap((word) => [...word.matchAll(SHELL_WORD)].map(([all, a, b]) => a ?? b ?? all));
}

/** Whether the system would find a program of this name. */
export function canRun(command: string, cwd = '.', env = process.env): boolean {
  const folders = isPath(command) ? [''] : (env.PATH ?? env.Path ?? '').split(delimiter);
  const endings = IS_WINDOWS ? ['', ...(env.PATHEXT ?? '.EXE;.CMD;.BAT').split(';')] : [''];
  return folders.some((folder) => endings.some((ending) => isRunnable(resolve(cwd, folder, command + ending))));
}

/** Some clients split `npx -y server` themselves. After `wrap --`, it would be taken for one file's name. */
export function holdsArguments(command: string): boolean {
  const [, first] = /^\s*((?:\$\{[^}]*\}|\S)+)\s/.exec(command) ?? [];
  if (first === undefined || canRun(command)) return false;
  return !isPath(first) || canRun(first) || /^\s*(?:["']|\w+=)|\s-+\w/.test(command);
}
