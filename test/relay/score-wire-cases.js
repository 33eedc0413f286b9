// Replays recorded exchanges through the real `wrap`, and fails if too few spans tell what happened.
//
//   node test/relay/score-wire-cases.js <cases.jsonl>
//
// A line has `request`, `reply` (null if none came), `tools` (the called tool, or all the names), `protocol`, and what
// is true: `outcome`, `invalid_fields`, `is_empty`, and `distinguishable`, which is false if the wire cannot show it.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { app, lineOf, outcomeOf, startWrap } from './commands.js';

const LEAST_SHARES = { outcomes: 0.98, fields: 0.9, emptiness: 0.9 };
const MODERN = '2026-07-28';

const isJudged = ({ request, distinguishable }) => distinguishable && request.method === 'tools/call';
const exchange = (id, method, params, result) => ({
  jsonrpc: '2.0',
  id,
  method,
  params,
  say: [{ jsonrpc: '2.0', id, result }],
});

/** The same exchange in the envelope of the revision that has no handshake. */
function asModern(recorded) {
  const { request, reply } = recorded;
  const params = { ...request.params, _meta: { 'io.modelcontextprotocol/protocolVersion': MODERN } };
  const _meta = { 'io.modelcontextprotocol/serverInfo': { name: recorded.sdk, version: recorded.version } };
  const modernReply = reply?.result ? { ...reply, result: { resultType: 'complete', ...reply.result, _meta } } : reply;
  return { ...recorded, protocol: MODERN, request: { ...request, params }, reply: modernReply };
}

function scriptOf({ protocol, tools, request, reply, outcome }, id) {
  const listed = Array.isArray(tools) ? tools.map((name) => ({ name, inputSchema: { type: 'object' } })) : [tools];
  const say = reply ? [{ ...reply, id }] : [];
  const cancel = { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: id }, say };
  return {
    opening: [
      ...(protocol === MODERN ? [] : [exchange('hello', 'initialize', {}, { protocolVersion: protocol })]),
      exchange('list', 'tools/list', {}, { tools: listed }),
    ],
    call: outcome === 'cancelled' ? [{ ...request, id }, cancel] : [{ ...request, id, say }],
  };
}

/** The span of each case. A listing comes before each call, as the tools differ from case to case. */
async function replay(cases) {
  const wrap = await startWrap([process.execPath, app('scripted-server.js')]);
  async function play(messages) {
    const expected =
      wrap.stdout().length + Buffer.byteLength(messages.flatMap(({ say = [] }) => say.map(lineOf)).join(''));
    wrap.child.stdin.write(messages.map(lineOf).join(''));
    while (wrap.stdout().length < expected) await once(wrap.child.stdout, 'data');
  }
  for (const [id, recorded] of cases.entries()) {
    const { opening, call } = scriptOf(recorded, id);
    await play(opening);
    await play(call);
  }
  wrap.child.stdin.end();
  await wrap.ended;
  const spans = await wrap.calls();
  return cases.map(
    (_, id) => spans.find(({ attributes }) => attributes['jsonrpc.request.id'] === `${id}`) ?? { attributes: {} },
  );
}

const sorted = (fields = []) => fields.toSorted((a, b) => a.localeCompare(b)).join();
/** For each measure: the cases that it applies to, the truth, and what the span says. */
const MEASURES = {
  outcomes: [() => true, ({ outcome }) => outcome, outcomeOf],
  fields: [
    (recorded) => recorded.invalid_fields.length > 0,
    (recorded) => sorted(recorded.invalid_fields),
    ({ attributes }) => sorted(attributes['mcp_spans.invalid_fields']),
  ],
  emptiness: [
    ({ outcome }) => outcome === 'ok',
    (recorded) => recorded.is_empty,
    ({ attributes }) => attributes['mcp_spans.is_empty'],
  ],
};

async function score(title, cases) {
  const spans = await replay(cases);
  for (const [measure, [applies, truthOf, saidBy]] of Object.entries(MEASURES)) {
    const pairs = cases.map((recorded, at) => [recorded, spans[at]]).filter(([recorded]) => applies(recorded));
    const misses = pairs.filter(([recorded, span]) => truthOf(recorded) !== saidBy(span));
    const right = pairs.length - misses.length;
    console.log(`${title}: ${measure} ${right}/${pairs.length}`);
    for (const [recorded, span] of misses) console.log(`  ${recorded.id}: ${saidBy(span)}, not ${truthOf(recorded)}`);
    if (!(right / pairs.length >= LEAST_SHARES[measure])) process.exitCode = 1;
  }
}

const [path] = process.argv.slice(2);
if (!path) throw new Error('Usage: node test/relay/score-wire-cases.js <cases.jsonl>');
const lines = readFileSync(path, 'utf8')
  .split('\n')
  .map((line) => line.trim());
const cases = lines
  .filter(Boolean)
  .map((line) => JSON.parse(line))
  .filter(isJudged);
await score('as recorded', cases);
await score(`in the envelope of ${MODERN}`, cases.map(asModern));
