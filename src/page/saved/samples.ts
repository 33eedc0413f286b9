import { callDetails, type CallDetail } from '../../report/analysis/call-json.js';
import { Narrowed } from '../../report/analysis/narrowed.js';
import { sampleRows } from '../../report/analysis/samples.js';
import { listSessions } from '../../report/analysis/sessions.js';
import { rowsOfSpans, surroundingsOf, type Surroundings } from '../../report/analysis/surroundings.js';
import { timelineOf } from '../../report/analysis/timeline.js';
import type { Traffic } from '../../report/analysis/traffic.js';
import { keyOfTool } from '../../report/store/names.js';
import { NO_ROWS } from '../../report/store/rows.js';
import { excerptOf, type Excerpt } from '../../report/view/call-words.js';
import type { Saved, SavedTool } from '../contract.js';
import { Room } from './room.js';

/** Parts of the room that is left. Among very many tools, each may still take the least part, so the worst get most. */
const PARTS = { findings: 1 / 3, tools: 4 / 5, leastForTool: 1 / 25, sessions: 1 / 2, neighbours: 1 / 4 };
/** More than could fit. Their bodies are read in one go, since one read may have to parse a whole file. */
const MOST_READ = { named: 3_000, all: 10_000 };

type Samples = Pick<Saved, 'tools' | 'calls' | 'excerpts' | 'sessions'>;

/**
 * The calls that a saved page holds, as far as there is room: the examples of findings, each tool's samples, the other
 * calls that the report names, and then those around them.
 */
export function samplesFor(report: Saved['report'], traffic: Traffic, roomBytes: number): Samples {
  const { table } = traffic;
  const rowsOf = (spanIds: readonly (string | undefined)[]): number[] => {
    const wanted = spanIds.filter((id) => id !== undefined);
    const found = rowsOfSpans(traffic, wanted);
    return wanted.flatMap((id) => found.get(id) ?? []);
  };
  const ranked = report.finding_groups.flatMap(({ findings, restated }) => [...findings, ...restated]);
  const ofFindings = rowsOf(ranked.map((index) => report.findings[index]?.example_span_id));
  const byTool = new Map([...traffic.byTool(traffic.calls)].map(([name, rows]) => [keyOfTool(name), rows]));
  const sampled = report.tools.map(({ tool, server }) => {
    const rows = byTool.get(keyOfTool({ tool, server })) ?? NO_ROWS;
    return { name: { tool, server }, rows, samples: sampleRows(table, rows) };
  });
  const failures = report.tools.flatMap((tool) => tool.failures).sort((a, b) => b.count - a.count);
  const ofFailures = rowsOf(failures.map((failure) => failure.example_span_id));
  const { details, surroundings } = read(traffic, [
    ...ofFindings.slice(0, MOST_READ.named * PARTS.findings),
    ...sampled.flatMap(({ samples }) => samples),
    ...ofFailures,
  ]);

  const room = new Room(roomBytes);
  const [calls, excerpts] = [new Map<number, CallDetail>(), new Map<string, Excerpt>()];
  const keep = (rows: Iterable<number>, within: Room): void => {
    for (const row of rows) {
      const call = within.isFull || calls.has(row) ? undefined : details.get(row);
      if (call && within.take(call)) calls.set(row, call);
    }
  };
  const [inSessions, neighbours] = [new Set<number>(), new Set<number>()];
  const keepWithSessions = (rows: readonly number[], within: Room): void => {
    keep(rows, within);
    for (const row of rows) {
      const found = surroundings.get(row);
      if (!found || within.isFull) continue;
      const key = `${found.earlier} ${found.kind} ${found.id}`;
      if (!excerpts.has(key)) {
        const excerpt = excerptOf(
          table,
          found,
          Array.from(found.near, (near) => details.get(near) as CallDetail),
        );
        if (!within.take(excerpt)) continue;
        excerpts.set(key, excerpt);
      }
      inSessions.add(row);
      for (const near of found.near) neighbours.add(near);
    }
  };

  keepWithSessions(ofFindings, room.part(PARTS.findings));
  const forTools = room.part(PARTS.tools);
  const tools = sampled.flatMap(({ name, rows, samples }, index): SavedTool | [] => {
    const own = forTools.part(Math.max(PARTS.leastForTool, 1 / (sampled.length - index)));
    const timeline = timelineOf(table, rows, traffic.calls);
    const tool = { ...name, timeline, samples: samples.map((row) => table.ids(row).spanId) };
    if (!own.take(tool)) return [];
    keepWithSessions(samples, own);
    return tool;
  });
  const listed = listSessions(new Narrowed(traffic, Uint32Array.from(inSessions)), Infinity).sessions;
  const forSessions = room.part(PARTS.sessions);
  const sessions = listed.filter((session) => forSessions.take(session));
  keep(ofFailures, room.part(1));
  keep(neighbours, room.part(PARTS.neighbours));

  return {
    tools,
    calls: [...calls].sort(([a], [b]) => table.earlierFirst(b, a)).map(([, call]) => call),
    excerpts: [...excerpts.values()],
    sessions,
  };
}

/** The first of the `wanted` calls, and those around the first of them. */
function read(
  traffic: Traffic,
  wanted: readonly number[],
): { details: Map<number, CallDetail>; surroundings: Map<number, Surroundings> } {
  const named = [...new Set(wanted)].slice(0, MOST_READ.named);
  const [all, surroundings, around] = [new Set(named), new Map<number, Surroundings>(), surroundingsOf(traffic, named)];
  for (const row of named) {
    const found = all.size < MOST_READ.all ? around(row) : undefined;
    if (!found) continue;
    surroundings.set(row, found);
    for (const near of found.near) all.add(near);
  }
  const rows = [...all];
  const details = new Map(callDetails(traffic, rows).map((call, index) => [rows[index] as number, call]));
  return { details, surroundings };
}
