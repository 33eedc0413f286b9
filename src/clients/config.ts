import { readFileSync, statSync } from 'node:fs';
import { parseJson } from './document/json.js';
import { parseToml } from './document/toml.js';
import { SyntaxFault } from './document/tree.js';
import { entriesIn, type Entry } from './entries.js';
import { rulesOf, type Place } from './find.js';

/** A client's file as it was read. One with a `fault` has no entries, and is never written. */
export interface Config extends Place {
  /** With its byte-order mark, if it has one. */
  readonly text: string;
  readonly entries: readonly Entry[];
  readonly fault?: string;
}

const LARGEST_MB = 128;

export function parseConfig(place: Place, text: string): Config {
  const parse = /\.toml$/i.test(place.path) ? parseToml : parseJson;
  const keys = rulesOf(place, (client) => client.keys);
  try {
    // A space in the place of the mark keeps the offsets.
    return { ...place, text, entries: entriesIn(parse(text.replace(/^\uFEFF/, ' ')), keys) };
  } catch (error) {
    if (error instanceof SyntaxFault) return { ...place, text, entries: [], fault: error.message };
    return { ...place, text, entries: [], fault: `it cannot be parsed (${(error as Error).name})` };
  }
}

export function readConfig(place: Place): Config {
  const unread = (fault: string): Config => ({ ...place, text: '', entries: [], fault });
  let text: string;
  try {
    const stats = statSync(place.path);
    if (!stats.isFile()) return unread('it is not a file');
    if (stats.size > LARGEST_MB * 2 ** 20) return unread(`it is larger than ${LARGEST_MB} MB`);
    text = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(place.path));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return unread(error instanceof TypeError ? 'it is not saved as UTF-8' : `it cannot be read (${code})`);
  }
  return parseConfig(place, text);
}
