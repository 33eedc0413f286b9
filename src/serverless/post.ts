import { context } from '@opentelemetry/api';
import { fieldsOf } from '../methods/fields.js';
import type { Answer, Post, Receiver } from '../pipeline/delivery/otlp/receiver.js';
import { withWords } from '../pipeline/delivery/otlp/words.js';
import { UNTRACED } from '../telemetry/untraced.js';
import { VERSION } from '../version.js';

/** An answer holds a count and a message at most. */
const LONGEST_ANSWER = 65_536;
/** Workers allow 30 seconds after the response, in all. */
const LONGEST_TRY_MS = 10_000;

function gzipped(body: Uint8Array): Promise<ArrayBuffer> {
  return new Response(new Response(body).body!.pipeThrough(new CompressionStream('gzip'))).arrayBuffer();
}

async function headOf(body: ReadableStream<Uint8Array> | null): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  try {
    for await (const chunk of body ?? []) {
      chunks.push(chunk);
      if ((bytes += chunk.length) > LONGEST_ANSWER) break;
    }
  } catch {
    // The status stands even if the rest of the answer is cut off.
  }
  return Buffer.concat(chunks);
}

async function answerOf(response: Response): Promise<Answer> {
  const header = (name: string): string | undefined => response.headers.get(name) ?? undefined;
  const headers = {
    'content-type': header('content-type'),
    location: header('location'),
    'retry-after': header('retry-after'),
  };
  return { status: response.status, headers, body: await headOf(response.body) };
}

/** Node gives the system's code as the cause. Workers give only words, which may quote the URL. */
function causeOf(error: unknown, receiver: Receiver): string {
  const { name, message, cause } = fieldsOf(error);
  const { code } = fieldsOf(cause);
  if (name === 'TimeoutError') return 'no answer';
  return typeof code === 'string' ? code : withWords('fetch failed', String(message), receiver);
}

/** Posts to URLs of the receiver's origin. Rejects if no answer comes. */
export function fetchClient(receiver: Receiver): Post {
  const timeoutMs = Math.min(receiver.timeoutMs || Infinity, LONGEST_TRY_MS);
  const { username, password } = new URL(receiver.url);
  const login = (username || password) && btoa(unescape(`${username}:${password}`));
  const common = {
    'user-agent': `mcp-spans/${VERSION}`,
    ...(login && { authorization: `Basic ${login}` }),
    ...Object.fromEntries(new Headers(receiver.headers)),
    ...(receiver.gzip && { 'content-encoding': 'gzip' }),
  };

  return async ({ origin, pathname, search }, type, content) => {
    try {
      const headers = { ...common, 'content-type': type };
      const body = receiver.gzip ? await gzipped(content) : content;
      const signal = AbortSignal.timeout(timeoutMs);
      // If the program traces `fetch`, each export would make a span to export.
      const response = context.with(UNTRACED, () =>
        fetch(origin + pathname + search, { method: 'POST', headers, body, signal, redirect: 'manual' }),
      );
      return await answerOf(await response);
    } catch (error) {
      throw Object.assign(new Error('not sent'), { code: causeOf(error, receiver) });
    }
  };
}
