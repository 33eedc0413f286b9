// Heap after 100,000 and after one million calls, with a new connection every 100 calls. Needs --expose-gc.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { printTable, whole } from './figures.js';
import { timeCalls } from './time-calls.js';
import { connectInMemory, setUp } from './variants.js';

const { newServer, countSpans } = await setUp('Your provider, with bodies');
const rows = {};
for (let connections = 1; connections <= 10_000; connections++) {
  const client = await connectInMemory(newServer());
  await timeCalls(client, 100);
  await client.close();
  await nextTurn();
  if (connections !== 1_000 && connections !== 10_000) continue;
  globalThis.gc();
  rows[whole(connections)] = {
    spans: whole(await countSpans()),
    'heap MB': (process.memoryUsage().heapUsed / 1e6).toFixed(1),
  };
}
printTable('Heap', rows, 'Connections');
