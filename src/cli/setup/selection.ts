import { resolve } from 'node:path';
import { readConfig, type Config } from '../../clients/config.js';
import { findPlaces } from '../../clients/find.js';
import { withHome } from '../../clients/folders.js';
import { CLIENTS } from '../../clients/table.js';
import { UserError } from '../../user-error.js';
import { listed, quoted } from './text.js';

/** The options by which `setup` and `doctor` are narrowed. */
export const SELECTION = {
  client: { type: 'string', multiple: true },
  file: { type: 'string', multiple: true },
  server: { type: 'string', multiple: true },
} as const;

const IDS = CLIENTS.map(({ id }) => id).join(', ');

export const SELECTION_HELP = `  --client <name> *    Only this client's files:
${IDS.replace(/(.{1,60})(?: |$)/g, `${' '.repeat(23)}$1\n`).trimEnd()}
  --file <path> *      This file, such as a project's, in place of your own
  --server <key> *     Only the entries with this key`;

type Selection = Partial<Record<keyof typeof SELECTION, readonly string[]>>;

/** For a command that we suggest. With `--file`, `--client` says by whose rules the file is read. */
export function fileFlags({ client = [], file = [] }: Selection): string {
  const files = file.map((path) => ` --file ${quoted(resolve(withHome(path)))}`);
  return files.length > 0 ? [...files, ...client.map((name) => ` --client ${quoted(name)}`)].join('') : '';
}

export function selectedConfigs({ client = [], file = [], server }: Selection): Config[] {
  const configs = findPlaces(file, client).map(readConfig);
  if (!server) return configs;
  const keys = configs.flatMap(({ entries }) => entries.map(({ key }) => key));
  const unknown = server.find((key) => !keys.includes(key));
  // It may be in a file that could not be read, which will be named.
  if (unknown !== undefined && !configs.some(({ fault }) => fault)) {
    throw new UserError(`No entry has the key "${unknown}".${keys.length > 0 ? ` The keys are ${listed(keys)}.` : ''}`);
  }
  return configs.map((config) => ({ ...config, entries: config.entries.filter(({ key }) => server.includes(key)) }));
}
