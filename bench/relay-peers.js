// The other programs of relay.js: relays that only copy bytes, and servers that answer at once.
import { createRequire } from 'node:module';

// Each role loads only what it needs, since start-up is measured.
const require = createRequire(import.meta.url);

function replyTo(json) {
  const { id, params } = JSON.parse(json);
  const content = [{ type: 'text', text: `The sum of ${params.arguments?.a} and 2 is ${params.arguments?.a + 2}.` }];
  return JSON.stringify({ jsonrpc: '2.0', id, result: { content } });
}

function listen(handler) {
  const server = require('node:http').createServer({ keepAliveTimeout: 0 }, handler);
  server.listen(0, '127.0.0.1', () => console.error(`listening on http://127.0.0.1:${server.address().port}`));
}

const ROLES = {
  'copy-stdio'(command, ...args) {
    const child = require('node:child_process').spawn(command, args, { stdio: ['pipe', 'pipe', 'inherit'] });
    process.stdin.pipe(child.stdin);
    child.stdout.pipe(process.stdout);
  },
  'copy-http'(to) {
    const { request } = require('node:http');
    const { hostname, port } = new URL(to);
    listen((incoming, response) => {
      const { method, url: path, headers } = incoming;
      const passBack = (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers));
      incoming.pipe(request({ hostname, port, method, path, headers }, passBack));
    });
  },
  'serve-stdio'() {
    const lines = require('node:readline').createInterface({ input: process.stdin });
    lines.on('line', (line) => process.stdout.write(`${replyTo(line)}\n`));
  },
  'discard-http'() {
    listen((incoming, response) => incoming.resume().on('end', () => response.end(replyTo('{"id":1,"params":{}}'))));
  },
  'serve-http'() {
    const { text } = require('node:stream/consumers');
    listen(async (incoming, response) =>
      response.setHeader('content-type', 'application/json').end(replyTo(await text(incoming))),
    );
  },
};

const [role, ...args] = process.argv.slice(2);
ROLES[role](...args);
