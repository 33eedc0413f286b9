// Writes whatever a request's `say` holds, so that a test can play the server's part too.
import { createInterface } from 'node:readline';

for await (const line of createInterface({ input: process.stdin })) {
  const { say = [] } = JSON.parse(line);
  for (const message of say) process.stdout.write(`${JSON.stringify(message)}\n`);
}
