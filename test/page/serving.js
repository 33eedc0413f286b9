import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { get as httpGet } from 'node:http';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const BIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** Runs `mcp-spans serve` until `stop()`, which gives its exit code. */
export async function serving(args, { env = process.env, port = ['--port', '0'] } = {}) {
  const child = spawn(process.execPath, [BIN, 'serve', ...args, ...port], { env, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(child, 'exit');
  let stderr = '';
  const address = await new Promise((resolve, reject) => {
    child.stderr.setEncoding('utf8').on('data', (chunk) => {
      const [, printed] = /^listening on (\S+)\n/m.exec((stderr += chunk)) ?? [];
      if (printed) resolve(printed);
    });
    void exited.then(() => reject(new Error(stderr)));
  });
  const { origin, hash } = new URL(address);
  const token = hash.slice(1);

  /** Not `fetch`, which would not send a `Host` of our choice. */
  async function request(path, { method, ...headers } = {}) {
    const [response] = await once(httpGet(origin, { path, method, headers }), 'response');
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }

  /** What the page does. */
  async function ask(name, given = {}) {
    const { body } = await request(`/api/${name}?${new URLSearchParams(given)}`, { authorization: `Bearer ${token}` });
    return JSON.parse(body);
  }

  async function stop() {
    child.kill();
    return (await exited)[0];
  }

  return { address, origin, token, pid: child.pid, request, ask, stop, stderr: () => stderr };
}
