import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { projectPath } from './programs.js';

export const appPath = (name) => projectPath(`test/backends/apps/${name}.js`);

/** Runs a program from apps/ to its end, with only the given variables, and returns what it printed. */
export async function runApp(name, env, args = []) {
  const { stdout } = await promisify(execFile)(process.execPath, [appPath(name), ...args], { env });
  return stdout.trim();
}
