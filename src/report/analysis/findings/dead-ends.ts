import { count, counted } from '../../format.js';
import { ENDS_SESSION, LOST } from '../../store/marks.js';
import { countMarked, marked, type Rows } from '../../store/rows.js';
import { chanceOfAtLeast } from '../chance.js';
import type { Tool } from '../tools.js';
import type { Traffic } from '../traffic.js';
import { leadingFailure, MIN_OCCURRENCES, type Evidence } from './finding.js';

/** Of the sessions whose last call is to the tool, and of all that use it. */
const MIN_SHARE = { ending: 0.1, using: 0.02 };
/** Some sessions end on a failure by chance: as often as any call fails, taken to be within these. */
const USUAL_RATE = { least: 0.01, most: 0.05 };
const MAX_CHANCE = 0.015;

export function deadEnds(traffic: Traffic, sessionsIn: (rows: Rows) => number): (tool: Tool) => Evidence | undefined {
  const { table, judged } = traffic;
  const rate = countMarked(table, judged, LOST) / Math.max(1, judged.length);
  const usualRate = Math.min(Math.max(rate, USUAL_RATE.least), USUAL_RATE.most);

  return (tool) => {
    const endings = marked(table, tool.rows, ENDS_SESSION);
    const rows = marked(table, endings, LOST);
    if (rows.length < MIN_OCCURRENCES || rows.length < MIN_SHARE.ending * endings.length) return undefined;
    const sessions = sessionsIn(tool.rows);
    if (rows.length < MIN_SHARE.using * sessions) return undefined;
    if (chanceOfAtLeast(rows.length, endings.length, usualRate) > MAX_CHANCE) return undefined;
    const { sentence: cause, example } = leadingFailure(table, rows);
    const sentence = `is a dead end: ${count(rows.length)} of the ${counted(sessions, 'session')} that used it ended on its failure.${cause}`;
    return {
      sentence,
      advice: 'Give the model a way on from that failure: other arguments, another tool, or what to tell the user.',
      rows,
      example,
    };
  };
}
