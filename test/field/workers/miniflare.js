// Serves one bundle on workerd until its standard input ends. Miniflare needs a newer Node than the tests run on.
import { once } from 'node:events';
import { convertV4MiniflareOptions, Miniflare } from 'miniflare';

const { path, ...worker } = JSON.parse(process.argv[2]);
const miniflare = new Miniflare(
  convertV4MiniflareOptions({
    host: '127.0.0.1',
    cf: false,
    telemetry: { enabled: false },
    handleStructuredLogs: ({ message }) => console.error(message),
    modulesRoot: process.cwd(),
    modules: [{ type: 'ESModule', path }],
    // Miniflare's own Worker stands before its main port, and would add its time and hide a client's hanging up.
    unsafeDirectSockets: [{ host: '127.0.0.1' }],
    ...worker,
  }),
);
try {
  console.log(String(await miniflare.unsafeGetDirectURL()));
  await once(process.stdin.resume(), 'end');
} finally {
  await miniflare.dispose();
}
