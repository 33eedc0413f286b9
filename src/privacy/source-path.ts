import { homedir } from 'node:os';
import { basename, dirname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Redaction } from './redaction.js';
import type { Safe } from './safe.js';

const REMEMBERED_FILES = 500;
const LONGEST_PATH = 200;
const UNDER_A_HOME = /(?:^|\/)(?:home|Users)\/[^/]+\//;
const relativePaths = new Map<string, string | undefined>();

/** A host with no file system has no such files, and its spans no place of throw. */
const exists = (file: string): boolean => process.getBuiltinModule?.('node:fs')?.existsSync(file) === true;

function packageFolderOf(file: string): string | undefined {
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
    if (exists(join(folder, 'package.json'))) return folder;
  }
  return undefined;
}

function withinPackage(location: string): string | undefined {
  const file = location.startsWith('file:') ? fileURLToPath(location) : location;
  if (!exists(file)) return undefined;
  const folder = packageFolderOf(file);
  if (folder === undefined || homedir().startsWith(folder + sep)) return basename(file);
  const path = relative(folder, file).replaceAll(sep, '/');
  return UNDER_A_HOME.test(path) ? basename(file) : path;
}

/**
 * The path of a source file within its package, or its name alone if it has none: the folders above may name a person.
 * Only a file that exists is named, which makes the path the server owner's text.
 */
export function vouchSourcePath(location: string, rules: Redaction): Safe | undefined {
  if (!relativePaths.has(location)) {
    if (relativePaths.size >= REMEMBERED_FILES) relativePaths.clear();
    relativePaths.set(location, withinPackage(location));
  }
  const path = relativePaths.get(location);
  const masked = path && path.length <= LONGEST_PATH ? rules.maskName(path) : undefined;
  return masked === path ? masked : undefined;
}
