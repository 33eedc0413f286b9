import { batchOf } from '../../dist/report/input/batch.js';
import { newSpan } from '../../dist/report/input/span.js';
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
      spans.push(Object.assign(newSpan(CALL), { tool: chosen.tool, startMs, endMs, isEmpty, textBytes }, ids, answer));
      startMs = endMs + 1000;
      if (random() > (fails || isEmpty ? 0.8 : 0.2)) chosen = undefined;
    }
  }
  return answerOn(spans, 'compare', { at: new Date(SPLIT_MS).toISOString() }).changes;
}

const FAILURES = [
  { outcome: 'tool_error', errorReason: 'unavailable', errorOutline: 'Service unavailable', isPassing: true },
  { outcome: 'cancelled', errorReason: 'timeout', isPassing: true },
  { outcome: 'tool_error', errorReason: 'not_found', errorOutline: '… not found' },
  { outcome: 'invalid_arguments', invalidFields: ['id'] },
];

/**
 * The findings on agents that get their work done. They search, page to an empty last page, read a file again and again,
 * and poll jobs and an empty inbox. Each tool fails at random in up to 4% of calls, and one handshake in 200 does.
 */
export function findingsOnHealthyTraffic(seed, sessions) {
  const random = seededRandom(seed * 7919 + 1);
  const upTo = (most) => 1 + Math.floor(random() * most);
  const errorRates = new Map();
  const spans = [];

  for (let session = 0; session < sessions; session++) {
    const from = { ...CALL, traceId: '1', serverName: 'work', sessionId: `s${session}`, callerId: `c${upTo(20)}` };
    let startMs = 1 + session * 20_000;
    const add = (span) =>
      spans.push(
        Object.assign(newSpan(from), { spanId: String(spans.length), startMs, endMs: startMs + upTo(300) }, span),
      );
    const ask = (tool, args, answer = {}, pauseMs = 400 + upTo(3000)) => {
      if (!errorRates.has(tool)) errorRates.set(tool, 0.04 * random());
      const failure = random() < errorRates.get(tool) && FAILURES[upTo(FAILURES.length) - 1];
      const argsHash = failure && !failure.isPassing ? `wrong ${spans.length}` : String(args);
      add({
        tool,
        argsHash,
        textBytes: 6000,
        result: args,
        ...(failure || { outcome: 'ok', isEmpty: false, ...answer }),
      });
      startMs += pauseMs;
      // Most failures are tried again, and after the rest the agent goes on to something else.
      if (failure && random() < 0.8) ask(tool, args, answer, pauseMs);
    };
    const times = (count, act) => Array.from({ length: count }, (_, n) => act(n, n === count - 1));
    const tasks = [
      () => ask('search', `query ${random()}`, { isEmpty: random() < 0.01 }),
      () =>
        times(1 + upTo(12), (n, isLast) =>
          ask('list', `page ${n}`, { continuation: n ? 'page' : undefined, isEmpty: isLast }),
        ),
      () => [times(upTo(3), () => ask('read', 'README')), ask('edit', `note ${random()}`)],
      () => times(upTo(8), (n) => [ask('read', 'main.js'), ask('edit', `change ${n} ${random()}`)]),
      (job = `job ${random()}`, pauseMs = 1000 * upTo(10)) =>
        times(upTo(30), (_, isLast) => ask('status', job, { result: isLast ? 'done' : 'running' }, pauseMs)),
      () => times(1 + upTo(20), () => ask('inbox', 'new', { isEmpty: random() < 0.95 }, 45_000)),
    ];
    if (random() < 0.005) add({ method: 'initialize', outcome: 'connection_closed' });
    times(2 + upTo(5), () => tasks[upTo(tasks.length) - 1]());
  }
  return answerOn(spans, 'report').findings;
}
