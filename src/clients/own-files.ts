import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { fieldsOf } from '../methods/fields.js';

/**
 * Whether a path leads to a file of this package, in a folder of any name. `name` matches the end of its path, from
 * the top of the package. Other programs have files of such names too, so the manifest decides; undefined if there is none.
 */
export function isOurFile(path: string, name: RegExp): boolean | undefined {
  try {
    const file = existsSync(path) ? realpathSync(path) : path;
    const at = file.search(name);
    if (at === -1) return false;
    const manifest = resolve(file.slice(0, at), 'package.json');
    return existsSync(manifest) ? fieldsOf(JSON.parse(readFileSync(manifest, 'utf8'))).name === 'mcp-spans' : undefined;
  } catch {
    return false;
  }
}
