// What `wrap` and `proxy` cost, beside a relay that only copies bytes.
// `--only stdio|http|start|memory|large|kill` runs one part. `--only memory --calls 1000000` is the long run, of some minutes.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { mean, median, printTable, ratios, spread } from './figures.js';

const { values } = parseArgs({ options: { calls: { type: 'string', default: '40000' }, only: { type: 'string' } } });
const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const [BIN, PEER] = [path('../dist/cli/main.js'), path('relay-peers.js')];
const EVERYTHING = [
  process.execPath,
  path('../node_modules/@modelcontextprotocol/server-everything/dist/index.js'),
  'stdio',
];
const folder = mkdtempSync(join(tmpdir(), 'mcp-spans-bench-'));

const SETTLING_MS = 150;
const ROUTES = {
  'plain relay': undefined,
  'with bodies': [],
  '--dimensional': ['--dimensional'],
  '--propagate': ['--propagate'],
};
const INITIALIZE = {
  method: 'initialize',
  params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'bench', version: '1' } },
};
const callOf = (id) => ({ method: 'tools/call', params: { name: 'get-sum', arguments: { a: id, b: 2 } } });
const jsonOf = (id, message) => JSON.stringify({ jsonrpc: '2.0', id, ...message });

function run(args) {
  const child = spawn(process.execPath, args, { env: { PATH: process.env.PATH } });
  const exited = once(child, 'exit');
  return { child, stop: () => (child.kill(), child.stdin.end(), exited) };
}

function overStdio(flags, server, dir = folder) {
  const { child, stop } = run(
    flags ? [BIN, 'wrap', '--dir', dir, ...flags, '--', ...server] : [PEER, 'copy-stdio', ...server],
  );
  const waiting = [];
  createInterface({ input: child.stdout }).on('line', (line) => line.includes('"id":') && waiting.shift()());
  const send = (json) => new Promise((resolve) => (waiting.push(resolve), child.stdin.write(`${json}\n`)));
  return { child, stop, send };
}

async function listening(args) {
  const { child, stop } = run(args);
  const [line] = await once(createInterface({ input: child.stderr }), 'line');
  return { child, stop, url: line.replace('listening on ', '') };
}

async function overHttp(flags, to) {
  const relay = await listening(
    flags ? [BIN, 'proxy', '--dir', folder, ...flags, '--to', to, '--port', '0'] : [PEER, 'copy-http', to],
  );
  const options = { method: 'POST', agent: new Agent({ keepAlive: true }), headers: { 'mcp-session-id': 'bench' } };
  const send = async (json) => text((await once(request(relay.url, options).end(json), 'response'))[0]);
  return { ...relay, send };
}

/** Takes each route's times, turn by turn. */
function compared(turnsOfRoute, unit) {
  const [plain] = turnsOfRoute;
  const row = (turns) => ({
    [`median ${unit}`]: Math.round(median(turns.flat())),
    'x plain, median': spread(ratios(turns.map(median), plain.map(median))),
    'x plain, mean': spread(ratios(turns.map(mean), plain.map(mean))),
  });
  return Object.fromEntries(Object.keys(ROUTES).map((route, at) => [route, row(turnsOfRoute[at])]));
}

/** Routes take turns, each long enough to bear the reading of its own calls. The first turns warm up. */
async function roundTrips(title, callsInATurn, open) {
  const relays = await Promise.all(Object.values(ROUTES).map(open));
  const times = relays.map(() => []);
  for (const relay of relays) await relay.send(jsonOf(0, INITIALIZE));
  for (let turn = -2; turn < 21; turn++) {
    for (const [at, relay] of relays.entries()) {
      const micros = [];
      for (let id = 1; id <= callsInATurn; id++) {
        const startMs = performance.now();
        await relay.send(jsonOf(id, callOf(id)));
        micros.push((performance.now() - startMs) * 1000);
      }
      if (turn >= 0) times[at].push(micros);
      // What is left of its reading must not slow the next route.
      await sleep(SETTLING_MS);
    }
  }
  await Promise.all(relays.map((relay) => relay.stop()));
  printTable(title, compared(times, 'µs'));
}

async function startUps() {
  const times = Object.keys(ROUTES).map(() => []);
  for (let turn = 0; turn < 15; turn++) {
    for (const [at, flags] of Object.values(ROUTES).entries()) {
      const startMs = performance.now();
      const relay = overStdio(flags, EVERYTHING);
      await relay.send(jsonOf(0, INITIALIZE));
      times[at].push([performance.now() - startMs]);
      await relay.stop();
    }
  }
  printTable("From spawn to server-everything's first reply", compared(times, 'ms'));
}

async function residentAfter(calls, relay) {
  let made = 0;
  const keepCalling = async () => {
    while (made++ < calls) await relay.send(jsonOf(made, callOf(made)));
  };
  await Promise.all(Array.from({ length: 32 }, keepCalling));
  const kilobytes = Number(execFileSync('ps', ['-o', 'rss=', '-p', `${relay.child.pid}`]));
  await relay.stop();
  return { calls, 'resident MB': Math.round((kilobytes * 1024) / 1e6) };
}

async function memory(url) {
  const [calls, server] = [Number(values.calls), [process.execPath, PEER, 'serve-stdio']];
  printTable('Memory, with 32 calls in flight', {
    'plain relay, stdio': await residentAfter(calls, overStdio(undefined, server)),
    wrap: await residentAfter(calls, overStdio([], server)),
    'plain relay, HTTP': await residentAfter(calls, await overHttp(undefined, url)),
    proxy: await residentAfter(calls, await overHttp([], url)),
  });
}

/** The server only counts bytes here, so that the wait is the relay's. */
async function besideLargeCalls() {
  const server = await listening([PEER, 'discard-http']);
  const rows = Array.from({ length: 170_000 }, (_, row) => ({ row, code: `c${row}`, n: 1 }));
  const large = Buffer.from(jsonOf(1, { method: 'tools/call', params: { name: 'import', arguments: { rows } } }));
  const table = {};
  for (const [route, flags] of Object.entries(ROUTES)) {
    const relay = await overHttp(flags, server.url);
    for (let id = 1; id <= 500; id++) await relay.send(jsonOf(id, callOf(id)));
    table[route] = {};
    for (const count of [1, 18]) {
      let [isDone, longestMs] = [false, 0];
      void Promise.all(Array.from({ length: count }, () => relay.send(large))).then(() => (isDone = true));
      while (!isDone) {
        const startMs = performance.now();
        await relay.send(jsonOf(1, callOf(1)));
        longestMs = Math.max(longestMs, performance.now() - startMs);
      }
      table[route][`beside ${count}, ms`] = Math.round(longestMs);
    }
    await relay.stop();
  }
  await server.stop();
  printTable(`The longest small call, beside calls of ${(large.length / 1e6).toFixed(1)} MB`, table);
}

async function lostToKill() {
  const table = {};
  for (const inFlight of [1, 32, 1000]) {
    const dir = join(folder, `killed-${inFlight}`);
    const relay = overStdio([], [process.execPath, PEER, 'serve-stdio'], dir);
    let answered = 0;
    for (const untilMs = performance.now() + 4000; performance.now() < untilMs; answered += inFlight) {
      await Promise.all(Array.from({ length: inFlight }, (_, at) => relay.send(jsonOf(answered + at, callOf(at)))));
    }
    relay.child.kill('SIGKILL');
    await once(relay.child, 'close');
    const stored = readdirSync(dir).map((name) => readFileSync(join(dir, name), 'latin1'));
    const kept = stored.reduce((sum, lines) => sum + lines.split('"name":"tools/call').length - 1, 0);
    table[`${inFlight} in flight`] = { answered, 'with no span': answered - kept };
  }
  printTable('SIGKILL to wrap, after 4 s of calls with no pause', table);
}

const httpServer = await listening([PEER, 'serve-http']);
const PARTS = {
  stdio: () => roundTrips('A small call to server-everything, on stdio', 2000, (flags) => overStdio(flags, EVERYTHING)),
  http: () =>
    roundTrips('A small call to a server that answers at once, on HTTP', 800, (flags) =>
      overHttp(flags, httpServer.url),
    ),
  start: startUps,
  large: besideLargeCalls,
  kill: lostToKill,
  memory: () => memory(httpServer.url),
};
for (const [name, part] of Object.entries(PARTS)) if ((values.only ?? name) === name) await part();
await httpServer.stop();
rmSync(folder, { recursive: true });
