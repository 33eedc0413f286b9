import { callDetails, type CallDetail } from '../../report/analysis/call-json.js';
import { Narrowed } from '../../report/analysis/narrowed.js';
import { sampleRows } from '../../report/analysis/samples.js';
import { listSessions } from '../../report/analysis/sessions.js';
import { rowsOfSpans, surroundingsOf } from '../../report/analysis/surroundings.js';
import { timelineOf } from '../../report/analysis/timeline.js';
import type { Traffic } from '../../report/analysis/traffic.js';
import { keyOfTool } from '../../report/store/names.js';
import { NO_ROWS } from '../../report/store/rows.js';
import { excerptOf, type Excerpt } from '../../report/view/call-words.js';
import type { Saved, SavedTool } from '../contract.js';
import { Room } from './room.js';

/** Parts of the room that is left. Among very many tools, each may still take the least part, so the worst get most. */
const PARTS = { findings: 1 / 3, tools: 4 / 5, leastForTool: 1 / 25, sessions: 1 / 2, neighbours: 1 / 4 };
const CALLS_AT_ONCE = 100;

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
  const surroundings = surroundingsOf(traffic, [...ofFindings, ...sampled.flatMap(({ samples }) => samples)]);

  const room = new Room(roomBytes);
  const [calls, excerpts] = [new Map<number, CallDetail>(), new Map<string, Excerpt>()];
  const keep = (rows: readonly number[], within: Room): void => {
    const missing = [...new Set(rows)].filter((row) => !calls.has(row));
    while (missing.length > 0 && !within.isFull) {
      const some = missing.splice(0, CALLS_AT_ONCE);
      for (const [index, call] of callDetails(traffic, some).entries())
        if (within.take(call)) calls.set(some[index] as number, call);
    }
  };
  const inSessions = new Set<number>();
  const keepWithSessions = (rows: readonly number[], within: Room): void => {
    keep(rows, within);
    for (const row of rows) {
      const found = within.isFull || inSessions.has(row) ? undefined : surroundings(row);
      if (!found) continue;
      const [key, excerpt] = [`${found.earlier} ${found.kind} ${found.id}`, excerptOf(found)];
      if (!excerpts.has(key) && !within.take(excerpt)) continue;
      excerpts.set(key, excerpt);
      inSessions.add(row);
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
  const failures = report.tools.flatMap((tool) => tool.failures).sort((a, b) => b.count - a.count);
  keep(rowsOf(failures.map((failure) => failure.example_span_id)), room.part(1));
  const neighbours = [...excerpts.values()].flatMap(({ lines }) => lines.map((line) => line.span_id));
  keep(rowsOf(neighbours), room.part(PARTS.neighbours));

  return {
    tools,
    calls: [...calls].sort(([a], [b]) => table.earlierFirst(b, a)).map(([, call]) => call),
    excerpts: [...excerpts.values()],
    sessions,
  };
}
