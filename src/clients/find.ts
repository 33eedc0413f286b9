import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, normalize, resolve, sep } from 'node:path';
import { UserError } from '../user-error.js';
import { userFolders, withHome, type Folders } from './folders.js';
import { CLIENTS, type Client } from './table.js';

export interface Place {
  readonly path: string;
  /** Several where their files are links to one, and none where a named file is like no client's. */
  readonly clients: readonly Client[];
  /** For a file outside the user's settings, which may be shared with others: the folder that its servers start in. */
  readonly project?: string;
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** The paths that exist, of those that a pattern stands for. */
function matching(pattern: string): string[] {
  if (!pattern.includes('*')) return existsSync(pattern) ? [pattern] : [];
  const name = basename(pattern);
  const fits = (child: string): boolean => (name.endsWith('*') ? child.startsWith(name.slice(0, -1)) : child === name);
  return matching(dirname(pattern)).flatMap((folder) =>
    namesIn(folder)
      .filter(fits)
      .map((child) => join(folder, child)),
  );
}

/** The same for all the names of one file. */
function identityOf(path: string): string {
  const { dev, ino } = statSync(path, { bigint: true });
  return ino ? `${dev}:${ino}` : realpathSync(path);
}

function userPlaces(folders: Folders): Map<string, Place> {
  const places = new Map<string, Place>();
  for (const client of CLIENTS) {
    for (const path of client.userFiles(folders).flatMap((pattern) => matching(resolve(pattern)))) {
      const known = places.get(identityOf(path));
      const clients = [...new Set([...(known?.clients ?? []), client])];
      places.set(identityOf(path), { path: known?.path ?? path, clients });
    }
  }
  return places;
}

function projectPlace(path: string, wanted: readonly Client[]): Place {
  const endingOf = ({ projectFiles }: Client): string | undefined =>
    projectFiles.map((name) => sep + normalize(name)).find((ending) => path.endsWith(ending));
  const owner = CLIENTS.find(endingOf);
  const project = owner ? path.slice(0, -endingOf(owner)!.length) || sep : process.cwd();
  return { path, clients: wanted.length > 0 || !owner ? wanted : [owner], project };
}

function clientNamed(name: string): Client {
  const plain = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, '');
  // `gemini` will do, but not `claude`.
  const [client, other] = CLIENTS.filter(({ id }) => plain(id).startsWith(plain(name)));
  if (client && !other) return client;
  throw new UserError(`--client "${name}" is not one of ${CLIENTS.map(({ id }) => id).join(', ')}.`);
}

/** The user's own files, of the given clients or of all; or else just the files that are named. */
export function findPlaces(files: readonly string[], clientNames: readonly string[], folders = userFolders()): Place[] {
  const wanted = clientNames.map(clientNamed);
  const ofUser = userPlaces(folders);
  if (files.length === 0) {
    const isWanted = (client: Client): boolean => wanted.length === 0 || wanted.includes(client);
    return [...ofUser.values()].filter(({ clients }) => clients.some(isWanted));
  }
  const named = files.map((file): [string, Place] => {
    const path = resolve(withHome(file));
    if (!existsSync(path)) throw new UserError(`There is no file ${path}.`);
    return [identityOf(path), ofUser.get(identityOf(path)) ?? projectPlace(path, wanted)];
  });
  return [...new Map(named).values()];
}

/** A file that is like no client's may follow the rules of any. */
export function rulesOf<Rule>({ clients }: Place, column: (client: Client) => readonly Rule[]): Rule[] {
  return [...new Set((clients.length > 0 ? clients : CLIENTS).flatMap(column))];
}
