import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { withHome } from '../../clients/folders.js';
import { userSpanFolder } from '../../user-folder.js';
import { WRAP_OPTIONS, type WrapFlags } from '../relay/options.js';

/** `wrap`'s options, with only those that are set. */
export type Flags = Partial<WrapFlags>;

const DEFAULT_MAX_MB = '1024';
const PATH_FLAGS = ['dir', 'config'];
const NAMES = Object.keys(WRAP_OPTIONS) as (keyof Flags)[];

function setIn(values: Flags): Flags {
  return Object.fromEntries(NAMES.filter((name) => values[name]).map((name) => [name, values[name]]));
}

/** A client starts its servers in a folder of its own choosing, so paths are made absolute. */
export function givenFlags(values: WrapFlags): Flags {
  const given = Object.entries(setIn(values));
  return Object.fromEntries(
    given.map(([name, value]) => [name, PATH_FLAGS.includes(name) ? resolve(withHome(String(value))) : value]),
  );
}

/** Gives nothing for words that `wrap` would refuse. */
export function flagsIn(words: readonly string[]): Flags | undefined {
  try {
    return setIn(parseArgs({ args: [...words], options: WRAP_OPTIONS }).values);
  } catch {
    return undefined;
  }
}

/** Where the commands that read spans look when no source is named. */
export function defaultFolder(): string {
  return resolve(withHome(process.env.MCP_SPANS_DIR?.trim() || userSpanFolder()));
}

/** The given options go before those that an entry has. `--dir` and `--endpoint` count as one: where spans go. */
export function merged(own: Flags, given: Flags): Flags {
  if (!given.dir && !given.endpoint) return setIn({ ...own, ...given });
  const limits = given.dir ? { 'max-mb': own['max-mb'] ?? DEFAULT_MAX_MB } : { 'max-mb': undefined, days: undefined };
  return setIn({ ...own, dir: undefined, endpoint: undefined, ...limits, ...given });
}

export function firstFlags(service: string, given: Flags): Flags {
  return merged({ dir: defaultFolder(), 'max-mb': DEFAULT_MAX_MB, service }, given);
}

/**
 * `--service` comes last, or first in an entry that had no `args`. Undo tells that entry from one with `args: []` by
 * this order alone, which needs no file of ours and outlasts a client's own rewriting.
 */
export function wordsOf({ service, ...rest }: Flags, hadNoArgs: boolean): string[] {
  const ordered = hadNoArgs ? { service, ...rest } : { ...rest, service };
  return Object.entries(ordered).flatMap(([name, value]) => {
    if (typeof value !== 'string') return value ? [`--${name}`] : [];
    return value.startsWith('-') ? [`--${name}=${value}`] : [`--${name}`, value];
  });
}

export function saysNoArgs(words: readonly string[]): boolean {
  return words[0]?.startsWith('--service') ?? false;
}
