import { counted, percent } from '../../format.js';
import type { Rows } from '../../store/rows.js';
import { fisherExact } from '../chance.js';
import type { Trial } from './measures.js';
import { mapPair, type Pair, type Side } from './sides.js';

/** Stands for the tool in a change that is about connecting. */
export const CONNECTIONS = '(connections)';
const MIN_FAILURES = 3;
const MIN_RISE = 0.1;

/** A handshake that works leaves no span, so sessions, and calls that have none, stand in for those. */
function connectionsIn({ table }: Side, rows: Rows): number {
  const visits = Array.from(rows, (row) => table.visit(row));
  return new Set(visits.filter(Boolean)).size + visits.filter((visit) => !visit).length;
}

export function connectionTrials(sides: Pair<Side>): Trial[] {
  const [before, after] = mapPair(sides, ({ failedConnections }) => failedConnections.length);
  if (before + after === 0) return [];
  const counts = mapPair(sides, (side) => {
    const hits = side.failedConnections.length;
    return { hits, trials: hits + connectionsIn(side, side.rows) };
  });
  if (counts.some(({ trials }) => trials === 0)) return [];
  const [was, is] = mapPair(counts, ({ hits, trials }) => hits / trials);
  // What never failed to start, and now mostly does, is not down to chance however few the tries.
  const hasBroken = before === 0 && (is === 1 || (is >= 0.5 && after >= MIN_FAILURES));
  return [
    {
      measure: 'failed_connections',
      before,
      after,
      chance: hasBroken ? 0 : fisherExact(...counts),
      matters: Math.abs(is - was) >= MIN_RISE,
      worse: is > was,
      weight: Math.abs(is - was),
      sentence: `${counted(after, 'connection')} failed (${percent(is)}), against ${before} (${percent(was)}) before.`,
    },
  ];
}
