import { UNKNOWN_TOOL } from '../../../methods/outcome.js';
import { counted } from '../../format.js';
import { keyOfTool } from '../../store/names.js';
import { first, groupByLabel, last, NO_ROWS } from '../../store/rows.js';
import type { ToolName } from '../../store/table.js';
import { neverCalled } from '../catalogue.js';
import { beyondChance, fisherExact } from '../chance.js';
import type { Failure } from '../failures.js';
import { byName, namer } from '../naming.js';
import { CONNECTIONS, connectionTrials } from './connections.js';
import { MIN_CALLS_TO_COMPARE, schemaTrial, trialsOf, type Trial } from './measures.js';
import { mapPair, type Calls, type Pair, type Side } from './sides.js';

/** The chance of any false alarm in a run. It is under the 5% that is promised, as some of the tests are approximate. */
const ALPHA = 0.03;

export interface Change extends ToolName {
  /** The name of a field of the report. */
  readonly measure: string;
  readonly before: number;
  readonly after: number;
  readonly worse: boolean;
  readonly message: string;
  /** Null unless both sides have a listing that tells. */
  readonly definition_changed: boolean | null;
  readonly failure?: Failure;
}

export interface SideSummary {
  readonly release: string | null;
  readonly calls: number;
  /** When its first and its last call started. */
  readonly from: string | null;
  readonly to: string | null;
}

export interface Comparison {
  readonly changes: readonly Change[];
  readonly before: SideSummary;
  readonly after: SideSummary;
  readonly compared_tools: number;
  readonly too_few_calls: readonly (ToolName & { readonly before: number; readonly after: number })[];
  /** Every tool with a new definition, whether or not anything else changed. */
  readonly redefined_tools: readonly ToolName[];
}

interface Tool {
  readonly name: ToolName;
  readonly calls: Pair<Calls>;
}

export function compareSides(sides: Pair<Side>): Comparison {
  const tools = toolsOf(sides);
  const isComparable = ({ name, calls }: Tool): boolean =>
    name.tool !== UNKNOWN_TOOL && calls.every(({ rows }) => rows.length >= MIN_CALLS_TO_COMPARE);
  const scratch = new Uint32Array(Math.max(...sides.map(({ table }) => table.groups.size)) + 1);
  const trials = tools.flatMap((tool) => {
    const [before, after] = mapPair(sides, ({ catalogue }) => catalogue.find(tool.name)?.schemaBytes ?? undefined);
    const own = isComparable(tool) ? trialsOf(tool.calls, scratch) : presenceTrials(tool, sides);
    if (before !== undefined && after !== undefined && before !== after) own.push(schemaTrial([before, after]));
    return own.map((trial) => ({ ...trial, name: tool.name }));
  });
  trials.push(...connectionTrials(sides).map((trial) => ({ ...trial, name: { tool: CONNECTIONS, server: null } })));
  const found = beyondChance(trials, ALPHA)
    .filter(({ matters }) => matters)
    .sort((a, b) => Number(b.worse) - Number(a.worse) || b.weight - a.weight);

  const nameOf = namer(tools.map(({ name }) => name));
  const changes = found.map(({ name, measure, before, after, worse, sentence, failure }): Change => {
    const message = name.tool === UNKNOWN_TOOL || name.tool === CONNECTIONS ? sentence : `${nameOf(name)} ${sentence}`;
    return { ...name, measure, before, after, worse, message, definition_changed: isRedefined(name, sides), failure };
  });
  const tooFew = tools
    .filter((tool) => !isComparable(tool) && tool.name.tool !== UNKNOWN_TOOL && hasCalls(tool))
    .filter(({ name }) => !found.some((trial) => trial.name === name && trial.measure === 'calls'))
    .map(({ name, calls }) => ({ ...name, before: calls[0].rows.length, after: calls[1].rows.length }));
  return {
    changes,
    before: summaryOf(sides[0]),
    after: summaryOf(sides[1]),
    compared_tools: tools.filter(isComparable).length,
    too_few_calls: tooFew,
    redefined_tools: tools.map(({ name }) => name).filter((name) => isRedefined(name, sides)),
  };
}

/** Those that were called, and those that were only listed. */
function toolsOf(sides: Pair<Side>): Tool[] {
  const called = mapPair(sides, ({ table, rows }) => groupByLabel(rows, table.route, ({ name }) => keyOfTool(name)));
  const names = [...new Set(called.flatMap((groups) => [...groups.keys()]))].map((key): ToolName => {
    const [tool, server] = JSON.parse(key) as [string, string | null];
    return { tool, server };
  });
  const onlyListed = neverCalled(sides[1].catalogue.tools, names).map(({ tool, server }) => ({ tool, server }));
  return [...names, ...onlyListed].sort(byName).map((name) => ({
    name,
    calls: mapPair(sides, ({ table }, index) => ({ table, rows: called[index].get(keyOfTool(name)) ?? NO_ROWS })),
  }));
}

function hasCalls({ calls }: Tool): boolean {
  return calls.some(({ rows }) => rows.length > 0);
}

function isRedefined(name: ToolName, sides: Pair<Side>): boolean | null {
  const [before, after] = mapPair(sides, ({ catalogue }) => catalogue.find(name));
  if (!before || !after) return null;
  if (before.definition && after.definition) return before.definition !== after.definition;
  // Older spans have only the size, which two definitions may share.
  return before.schemaBytes !== after.schemaBytes || null;
}

/** A tool that came or went, and calls to tools that do not exist. */
function presenceTrials(tool: Tool, sides: Pair<Side>): Trial[] {
  if (!hasCalls(tool)) return [];
  const [before, after] = mapPair(tool.calls, ({ rows }) => rows.length);
  const [allBefore, allAfter] = mapPair(sides, ({ rows }) => rows.length);
  const chance = fisherExact({ hits: before, trials: allBefore }, { hits: after, trials: allAfter });
  const trial = { measure: 'calls', before, after, chance, matters: true, worse: false, weight: 0 };
  if (tool.name.tool === UNKNOWN_TOOL) {
    const rise = after / allAfter - before / allBefore;
    const sentence = `${counted(after, 'call')} asked for a tool that the server does not have, against ${before} before.`;
    return [{ ...trial, worse: rise > 0, weight: Math.abs(rise), matters: Math.abs(rise) >= 0.02, sentence }];
  }
  if (before > 0 && after > 0) return [];

  const isListed = sides[before === 0 ? 0 : 1].catalogue.has(tool.name);
  const [came, went] = isListed === false ? ['is new', 'is gone'] : ['was not called before', 'is no longer called'];
  const sentence =
    before === 0 ? `${came}; it has ${counted(after, 'call')}.` : `${went}; it had ${counted(before, 'call')}.`;
  // A listing without the tool leaves no doubt, however few its calls.
  return [{ ...trial, chance: isListed === false ? 0 : chance, sentence }];
}

function summaryOf({ table, rows, release }: Side): SideSummary {
  const [from = null, to = null] = rows.length > 0 ? [table.time(first(rows)), table.time(last(rows))] : [];
  return { release, calls: rows.length, from, to };
}
