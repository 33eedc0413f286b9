import type { RequestOptions } from 'node:http';
import { urlToHttpOptions } from 'node:url';
import { VERSION } from '../../../version.js';
import type { Post } from '../otlp/receiver.js';
import type { Endpoint } from './messages.js';

/** The limit that OTLP recommends. */
const LARGEST_ANSWER = 4 * 1024 * 1024;
/** An agent's calls come seconds apart, and a new connection costs more than a request. A receiver may ask for less. */
const IDLE_MS = 30_000;
const USER_AGENT = `mcp-spans/${VERSION}`;

const failure = (code: string): Error => Object.assign(new Error(code), { code });

/** Posts to URLs of the endpoint's origin. Rejects if no whole answer comes. */
export function httpClient({ url: endpointUrl, headers, gzip, timeoutMs, tls, proxyEnv }: Endpoint): Post {
  // Each of these modules takes time to load, and most endpoints need only one.
  const scheme = endpointUrl.startsWith('https') ? 'node:https' : 'node:http';
  const http = process.getBuiltinModule(scheme) as typeof import('node:https');
  const zlib = gzip ? process.getBuiltinModule('node:zlib') : undefined;
  const agent = new http.Agent({ keepAlive: true, timeout: IDLE_MS, ...tls, ...(proxyEnv && { proxyEnv }) });
  const { protocol, hostname, port, auth } = urlToHttpOptions(new URL(endpointUrl));
  const allHeaders = { 'user-agent': USER_AGENT, ...headers, ...(gzip && { 'content-encoding': 'gzip' }) };

  const post: Post = (url, type, body) =>
    new Promise((resolve, reject) => {
      const path = url.pathname + url.search;
      const options: RequestOptions = { method: 'POST', agent, protocol, hostname, port, auth, path };
      options.headers = { ...allHeaders, 'content-type': type };
      let mayBeStale = true;
      const fail = (error: NodeJS.ErrnoException): void => {
        clearTimeout(timer);
        // The receiver may have closed a resting connection just as it was taken up again.
        if (mayBeStale && request.reusedSocket && error.code === 'ECONNRESET') resolve(post(url, type, body));
        else reject(error);
        mayBeStale = false;
        request.destroy();
      };
      const request = http.request(options, (answer) => {
        mayBeStale = false;
        const chunks: Buffer[] = [];
        let bytes = 0;
        const finish = (): void => {
          clearTimeout(timer);
          resolve({ status: answer.statusCode ?? 0, headers: answer.headers, body: Buffer.concat(chunks) });
        };
        answer.on('data', (chunk: Buffer) => {
          chunks.push(chunk);
          if ((bytes += chunk.length) > LARGEST_ANSWER) answer.destroy();
        });
        // The status stands even if the rest of the answer is cut off.
        answer.on('error', finish).on('close', finish);
      });
      const timer = timeoutMs > 0 ? setTimeout(() => fail(failure('no answer')), timeoutMs) : undefined;
      request.on('error', fail).end(body);
    });
  return zlib ? (url, type, body) => post(url, type, zlib.gzipSync(body)) : post;
}
