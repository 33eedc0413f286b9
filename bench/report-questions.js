// Run by report.js. Loads a folder, times each question, and then how soon a call that is appended can be seen.
import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { ask } from '../dist/report/queries/ask.js';
import { SpanLog } from '../dist/report/store/span-log.js';
import { call, line, T0 } from '../test/report/spans.js';

const [folder] = process.argv.slice(2);
const log = await SpanLog.open({ sources: [folder], headers: [], narrowing: { withContext: true }, keepsBodies: true });
const answerTo = (name, given = {}) => ask(name, given).answer({ store: log.store, withBodies: true });

/** Returns a function that prints the time since, on the clock and on the processor. */
function stopwatch(name) {
  const [startMs, usage] = [performance.now(), process.cpuUsage()];
  return () => {
    const { user, system } = process.cpuUsage(usage);
    const times = `${(performance.now() - startMs).toFixed(0)} ms, ${((user + system) / 1000).toFixed(0)} ms of CPU`;
    console.log(`  ${name.padEnd(28)} ${times}`);
  };
}

const [newest] = answerTo('calls').calls;

function time(name, given = {}) {
  const stop = stopwatch(`${name} ${Object.keys(given).join(' ')}`);
  answerTo(name, given);
  stop();
}

time('report');
time('report', { outcome: 'failed' });
time('report', { tool: 'tool_7' });
time('calls', { limit: 100, reason: 'not_found' });
time('show', { id: newest.span_id });
time('sessions', { limit: 100 });
time('session', { id: newest.session_id, limit: 100 });
time('compare', { releases: '1.4.0,1.5.0' });
for (const name of ['samples', 'names', 'services']) time(name);

const stopped = new AbortController();
const changes = log.follow(stopped.signal);
const seen = changes.next();
// Just after it has looked, which is the worst moment.
await setTimeout(20);
const { arrived } = answerTo('arrivals');
const added = call({ trace: 'new', session: newest.session_id, at: Date.parse(newest.time) - T0 + 1000 });
const stop = stopwatch('a new call is seen after');
appendFileSync(join(folder, 'new.jsonl'), line([added]));
await seen;
assert.equal(answerTo('arrivals', { after: arrived }).calls.length, 1);
stop();
stopped.abort();
