import { batchOf } from '../../dist/report/input/batch.js';
import { ask } from '../../dist/report/queries/ask.js';
import { Store } from '../../dist/report/store/store.js';
import { seededRandom } from './spans.js';

const TOOLS = 40;
const SPLIT_MS = 1e9;
const CALL = { resource: {}, kind: 'server', method: 'tools/call' };

/** Asks about spans that are already in the form that reading gives, which saves writing and parsing them. */
function answerOn(spans, question, given = {}) {
  const store = new Store();
  store.append(batchOf(spans, false));
  store.settle();
  return ask(question, given).answer({ store, withBodies: false });
}

/**
 * Compares two periods of the same made-up traffic over 40 tools, and returns the changes that are claimed. Tools differ
 * in use, rates, speed and size. Callers retry, and one session in twenty is in trouble throughout.
 */
export function falseAlarms(seed, sessionsPerSide) {
  const random = seededRandom(seed * 7919 + 1);
  const spread = (width) => Math.exp(width * Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random()));
  const tools = Array.from({ length: TOOLS }, (_, n) => ({
    tool: `tool_${n}`,
    errorRate: 0.3 * random() ** 2,
    emptyRate: 0.3 * random() ** 2,
    ms: 100 * spread(1),
    bytes: 2000 * spread(1),
  }));

  const spans = [];
  for (let session = 0; session < 2 * sessionsPerSide; session++) {
    let startMs = session % 2 === 0 ? 1 : SPLIT_MS;
    const [isTroubled, slowness] = [random() < 0.05, spread(0.4)];
    let chosen;
    for (let left = 1 + Math.floor(random() * 20); left > 0; left--) {
      chosen ??= tools[Math.floor(TOOLS * random() ** 1.5)];
      const fails = random() < (isTroubled ? 0.8 : chosen.errorRate);
      const isEmpty = !fails && random() < chosen.emptyRate;
      const endMs = startMs + chosen.ms * slowness * spread(0.8);
      const ids = { traceId: '1', spanId: String(spans.length), sessionId: `s${session}`, argsHash: String(left) };
      const answer = {
        outcome: fails ? 'tool_error' : 'ok',
        errorOutline: fails ? `kind ${Math.floor(4 * random() ** 3)}` : undefined,
      };
      const textBytes = Math.round(chosen.bytes * spread(1));
      spans.push({ ...CALL, tool: chosen.tool, startMs, endMs, isEmpty, textBytes, ...ids, ...answer });
      startMs = endMs + 1000;
      if (random() > (fails || isEmpty ? 0.8 : 0.2)) chosen = undefined;
    }
  }
  return answerOn(spans, 'compare', { at: new Date(SPLIT_MS).toISOString() }).changes;
}
