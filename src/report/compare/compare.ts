import { UNKNOWN_TOOL } from '../../methods/outcome.js';
import type { Failure } from '../failures.js';
import { counted } from '../format.js';
import { compareText } from '../statistics.js';
import { periodOf } from '../timeline.js';
import { namer, rowsByTool, type ToolName } from '../tool-rows.js';
import type { Traffic } from '../traffic.js';
import { beyondChance, fisherExact } from './chance.js';
import { MIN_CALLS_TO_COMPARE, trialsOf, type Trial } from './measures.js';
import { mapPair, sidesOf, type Pair, type Side, type Split } from './sides.js';

/** The chance of any false alarm in a run. It is under the 5% that is promised, as some of the tests are approximate. */
const ALPHA = 0.03;

export interface Change extends ToolName {
  /** The name of a field of the report. */
  readonly measure: string;
  readonly before: number;
  readonly after: number;
  readonly worse: boolean;
  readonly message: string;
  readonly failure?: Failure;
}

export interface SideSummary {
  readonly release: string | null;
  readonly calls: number;
  /** When its first and its last call started. */
  readonly from: string | null;
  readonly to: string | null;
}

/** Printed as it is by `compare --json`. */
export interface Comparison {
  readonly changes: readonly Change[];
  readonly before: SideSummary;
  readonly after: SideSummary;
  readonly compared_tools: number;
  readonly too_few_calls: readonly (ToolName & { readonly before: number; readonly after: number })[];
  readonly input: Traffic['input'];
}

export function compareTraffic(traffic: Traffic, split: Split): Comparison {
  const sides = sidesOf(traffic, split);
  const tools = rowsByTool(traffic.table, sides[0].rows.concat(sides[1].rows))
    .map(({ rows: all, ...name }) => ({ name, rows: mapPair(sides, (side) => all.filter((row) => side.has(row))) }))
    .sort((a, b) => compareText(a.name.tool, b.name.tool) || compareText(a.name.server, b.name.server));
  const comparable = new Set(
    tools.filter(
      ({ name, rows }) => name.tool !== UNKNOWN_TOOL && rows.every(({ length }) => length >= MIN_CALLS_TO_COMPARE),
    ),
  );
  const trials = tools.flatMap((tool) => {
    const calls = mapPair(tool.rows, ({ length }) => length);
    const own = comparable.has(tool) ? trialsOf(traffic, tool.rows) : presenceTrials(tool.name, calls, sides);
    return own.map((trial) => ({ ...trial, name: tool.name }));
  });
  const found = beyondChance(trials, ALPHA)
    .filter(({ matters }) => matters)
    .sort((a, b) => Number(b.worse) - Number(a.worse) || b.weight - a.weight);

  const nameOf = namer(tools.map(({ name }) => name));
  const changes = found.map(({ name, measure, before, after, worse, sentence, failure }): Change => {
    const message = name.tool === UNKNOWN_TOOL ? sentence : `${nameOf(name)} ${sentence}`;
    return { ...name, measure, before, after, worse, message, failure };
  });
  const tooFew = tools
    .filter((tool) => !comparable.has(tool) && tool.name.tool !== UNKNOWN_TOOL)
    .filter(({ name }) => !found.some((trial) => trial.name === name))
    .map(({ name, rows }) => ({ ...name, before: rows[0].length, after: rows[1].length }));
  const [before, after] = 'releases' in split ? split.releases : [null, null];
  return {
    changes,
    before: summaryOf(traffic, sides[0], before),
    after: summaryOf(traffic, sides[1], after),
    compared_tools: comparable.size,
    too_few_calls: tooFew,
    input: traffic.input,
  };
}

/** A tool that came or went, and calls to tools that do not exist. */
function presenceTrials(name: ToolName, [before, after]: Pair<number>, sides: Pair<Side>): Trial[] {
  const [allBefore, allAfter] = mapPair(sides, ({ rows }) => rows.length);
  const chance = fisherExact({ hits: before, trials: allBefore }, { hits: after, trials: allAfter });
  const trial = { measure: 'calls', before, after, chance, matters: true, worse: false, weight: 0 };
  if (name.tool === UNKNOWN_TOOL) {
    const rise = after / allAfter - before / allBefore;
    const sentence = `${counted(after, 'call')} asked for a tool that the server does not have, against ${before} before.`;
    return [{ ...trial, worse: rise > 0, weight: Math.abs(rise), matters: Math.abs(rise) >= 0.02, sentence }];
  }
  if (before > 0 && after > 0) return [];

  const isListed = sides[before === 0 ? 0 : 1].lists(name);
  const [came, went] = isListed === false ? ['is new', 'is gone'] : ['was not called before', 'is no longer called'];
  const sentence =
    before === 0 ? `${came}; it has ${counted(after, 'call')}.` : `${went}; it had ${counted(before, 'call')}.`;
  // A listing without the tool leaves no doubt, however few its calls.
  return [{ ...trial, chance: isListed === false ? 0 : chance, sentence }];
}

function summaryOf({ table }: Traffic, { rows }: Side, release: string | null): SideSummary {
  const { fromMs, toMs } = periodOf(table, rows);
  const iso = (timeMs: number): string | null => (rows.length > 0 ? new Date(timeMs).toISOString() : null);
  return { release, calls: rows.length, from: iso(fromMs), to: iso(toMs) };
}
