import { isDeepStrictEqual } from 'node:util';
import { holdsArguments } from '../../clients/commands.js';
import type { Config } from '../../clients/config.js';
import type { Entry, Launch } from '../../clients/entries.js';
import { expand } from '../../clients/expand.js';
import { rulesOf } from '../../clients/find.js';
import type { Sign } from '../../clients/inside.js';
import type { Installation } from '../../clients/installation.js';
import { rewritten, type Change } from '../../clients/rewrite.js';
import { isReadOnly } from '../../clients/save.js';
import { standingOf, type Standing } from '../../clients/standing.js';
import { firstFlags, flagsIn, merged, saysNoArgs, wordsOf, type Flags } from './flags.js';

export interface Wish {
  readonly undo: boolean;
  readonly flags: Flags;
  readonly installation: Installation;
}

export interface Step {
  readonly entry: Entry;
  readonly verb: 'wrap' | 'mend' | 'unwrap' | 'leave';
  readonly why?: string;
  readonly change?: Change;
  /** What it runs with afterwards, if `setup` has wrapped it. */
  readonly flags?: Flags | undefined;
}

export interface Plan {
  readonly config: Config;
  readonly steps: readonly Step[];
  /** The new text, if there is something to change. */
  readonly text?: string;
  readonly fault?: string | undefined;
}

/** Why `setup` does not wrap an entry. */
export const LEFT = {
  remote: 'remote; mcp-spans proxy can trace it',
  no_command: 'it has no command, as when an extension starts it',
  malformed: 'its command or args are not of the usual form',
  disabled: 'disabled',
  log_server: 'it is mcp-spans mcp, which reads the spans',
  wrapped_by_hand: 'wrapped by hand',
} as const;

export const INSIDE: Record<Sign, string> = {
  preload: 'traced from inside, by the preload',
  import: 'traced from inside, as its script imports mcp-spans',
  folder: 'traced from inside, to judge by MCP_SPANS_DIR in its env',
};

type Decision = Omit<Step, 'entry' | 'change'> & Partial<Omit<Change, 'entry'>>;

const leave = (why: string): Decision => ({ verb: 'leave', why });
const prefixOf = ({ node, main }: Installation, flags: readonly string[]): string[] => [
  node,
  main,
  'wrap',
  ...flags,
  '--',
];

function toWrap({ key }: Entry, { words, list }: Launch, wish: Wish): Decision {
  if (holdsArguments(words[0]!)) return leave('its command has spaces in it; move any arguments to args');
  const flags = firstFlags(key.trim() || 'unnamed', wish.flags);
  return { verb: 'wrap', flags, serverAt: 0, prefix: prefixOf(wish.installation, wordsOf(flags, !list)) };
}

function toMend({ words }: Launch, { flags: written = [], serverAt }: Standing, wish: Wish): Decision {
  const own = flagsIn(written);
  if (!own) return leave('wrap does not take its options; --undo, then set it up again');
  const flags = merged(own, wish.flags);
  const hasNewFlags = !isDeepStrictEqual(flags, own);
  const prefix = prefixOf(wish.installation, hasNewFlags ? wordsOf(flags, saysNoArgs(written)) : written);
  if (isDeepStrictEqual(prefix, words.slice(0, serverAt))) return { ...leave('already wrapped'), flags };
  return {
    verb: 'mend',
    why: hasNewFlags ? 'new options' : 'new paths to Node and mcp-spans',
    flags,
    serverAt,
    prefix,
  };
}

/** Gives nothing for an entry that is not worth a line. */
function decide(config: Config, entry: Entry, wish: Wish): Decision | undefined {
  const { launch } = entry;
  if (typeof launch === 'string') return wish.undo ? undefined : leave(LEFT[launch]);
  const standing = standingOf(launch, expand(config, entry, launch));
  const { is, flags = [], serverAt, inside } = standing;
  if (is === 'wrapped_by_hand') return leave(LEFT[is]);
  if (is === 'wrapped') {
    if (wish.undo) return { verb: 'unwrap', serverAt, prefix: [], dropsArgs: saysNoArgs(flags) };
    const decision = toMend(launch, standing, wish);
    return inside ? { ...decision, why: `${decision.why}; also ${INSIDE[inside]}: see mcp-spans doctor` } : decision;
  }
  if (wish.undo) return undefined;
  if (is === 'log_server') return leave(LEFT[is]);
  if (inside === 'folder') return leave(`${INSIDE[inside]}; if it is not, remove that and run setup again`);
  if (inside) return leave(`${INSIDE[inside]}; wrap would count each call twice`);
  return entry.isDisabled ? leave(LEFT.disabled) : toWrap(entry, launch, wish);
}

function stepsFor(config: Config, entry: Entry, wish: Wish): Step[] {
  const decision = decide(config, entry, wish);
  if (!decision) return [];
  const { serverAt = 0, prefix, dropsArgs, ...step } = decision;
  if (!prefix) return [{ entry, ...step }];
  // No client has a way to escape its variables.
  const variables = rulesOf(config, (client) => client.variables);
  const added = prefix.filter((word) => !(entry.launch as Launch).words.slice(0, serverAt).includes(word));
  if (added.some((word) => variables.some((variable) => word.search(variable) !== -1))) {
    return [{ entry, verb: 'leave', why: 'the client would take part of our paths or options for a variable' }];
  }
  return [{ entry, ...step, change: { entry, serverAt, prefix, dropsArgs } }];
}

export function planFor(config: Config, wish: Wish): Plan {
  const steps = config.entries.flatMap((entry) => stepsFor(config, entry, wish));
  const changes = steps.flatMap(({ change }) => change ?? []);
  if (changes.length === 0) return { config, steps, fault: config.fault };
  if (isReadOnly(config.path)) return { config, steps: [], fault: 'it is read-only' };
  const text = rewritten(config, changes);
  if (text === undefined) return { config, steps: [], fault: 'the edit would not read back as it was meant' };
  return { config, steps, text };
}
