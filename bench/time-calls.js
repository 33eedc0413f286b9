import { argumentsFor } from './workload.js';

let made = 0;

/** Microseconds a call, one after another. */
export async function timeCalls(client, calls) {
  const start = performance.now();
  for (let call = 0; call < calls; call++) {
    const result = await client.callTool({ name: 'find_orders', arguments: argumentsFor(made++) });
    if (result.isError) throw new Error(result.content[0].text);
  }
  return ((performance.now() - start) * 1000) / calls;
}
