import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve, sep } from 'node:path';
import { parseEnv } from 'node:util';
import type { Entry, Launch } from './entries.js';
import { rulesOf, type Place } from './find.js';
import { withHome } from './folders.js';

/** An entry as its client would run it, as far as that can be known from here. */
export interface Expanded {
  readonly words: readonly string[];
  /** The entry's own variables, with those of its `envFile`. */
  readonly env: Readonly<Record<string, string>>;
  /** Absent where the client chooses. */
  readonly cwd: string | undefined;
  /** The texts above that still hold a variable. */
  readonly unresolved: ReadonlySet<string>;
  /** Whether one of those is the client's alone to fill, such as the answer to a prompt. */
  readonly needsClient: boolean;
}

const CLIENT_ONLY = /^(?:input|file|command|config):|^workspaceFolder/;

function variablesIn(file: string): Record<string, string> {
  try {
    return parseEnv(readFileSync(file, 'utf8')) as Record<string, string>;
  } catch {
    return {};
  }
}

export function expand(place: Place, entry: Entry, launch: Launch): Expanded {
  const project = entry.project ?? place.project;
  const known = new Map(
    Object.entries({ ...process.env, userHome: homedir(), workspaceFolder: project, pathSeparator: sep, '/': sep }),
  );
  const unresolved = new Set<string>();
  let needsClient = false;
  const fill = (written: string): string => {
    let isWhole = true;
    const valueFor = (match: string, ...rest: unknown[]): string => {
      const { name, fallback } = rest.at(-1) as { name: string; fallback?: string };
      const value = known.get(name) ?? fallback;
      isWhole &&= value !== undefined;
      needsClient ||= value === undefined && CLIENT_ONLY.test(name);
      return value ?? match;
    };
    const variables = rulesOf(place, (client) => client.variables);
    const text = variables.reduce((partly, variable) => partly.replace(variable, valueFor), written);
    if (!isWhole) unresolved.add(text);
    return text;
  };
  const pathOf = (written: string): string => {
    const path = withHome(fill(written));
    return project && !unresolved.has(path) ? resolve(project, path) : path;
  };

  const words = launch.words.map(fill);
  const cwd = launch.cwd ? pathOf(launch.cwd) : project;
  const env = {
    ...(launch.envFile && variablesIn(pathOf(launch.envFile))),
    ...Object.fromEntries(Object.entries(launch.env).map(([name, value]) => [name, fill(value)])),
  };
  return { words, env, cwd, unresolved, needsClient };
}
