import { context } from '@opentelemetry/api';
import { fieldsOf, type Fields } from '../../methods/fields.js';
import { sessionDigest } from '../../privacy/hash.js';
import { ServerCall } from '../../telemetry/server-call.js';
import type { Binding } from './bindings.js';
import { declaredTool } from './declared-tools.js';
import { watchExchange, type Exchange } from './http-exchange.js';
import type { Method } from './shapes.js';

const MOST_CALLS_IN_A_BATCH = 100;

function messagesIn({ parsedBody, bodyHead, header }: Exchange): unknown[] {
  if (typeof parsedBody === 'object' && parsedBody && !ArrayBuffer.isView(parsedBody)) return [parsedBody].flat();
  try {
    return [JSON.parse(bodyHead)].flat();
  } catch {
    // Too long or broken: its head or its headers may still say what it was.
    const isCall = /"method"\s*:\s*"tools\\?\/call"/.test(bodyHead) || header?.('mcp-method') === 'tools/call';
    const name = header?.('mcp-name') ?? /"name"\s*:\s*"([^"]{1,128})"/.exec(bodyHead)?.[1];
    return isCall ? [{ method: 'tools/call', name }] : [];
  }
}

function recordRefusal(request: Fields, exchange: Exchange, status: number, endMs: number, binding: Binding): void {
  const { header, authInfo, startMs } = exchange;
  const sessionId = header?.('mcp-session-id');
  const call = new ServerCall(binding.recorder, {
    request,
    record: {
      ...binding.labels,
      sessionId: sessionId ? sessionDigest(sessionId) : undefined,
      networkTransport: 'tcp',
      networkProtocol: 'http',
      httpStatusCode: status,
    },
    header,
    authInfo,
    startMs,
    tool: declaredTool(fieldsOf(request.params).name ?? request.name) ?? 'unsure',
  });
  call.giveUp('refused', endMs);
}

/** Wraps an HTTP handler so that each `tools/call` it turns away gets a span. */
export function recordingRefusals<This>(handler: Method<This>, findBinding: () => Binding | undefined): Method<This> {
  const wrapper: Method<This> = function (...args) {
    const binding = findBinding();
    const run = (): unknown => handler.apply(this, args);
    if (!binding) return run();
    const onRefused = (exchange: Exchange, status: number, endMs: number): void => {
      const calls = messagesIn(exchange)
        .map(fieldsOf)
        .filter((message) => message.method === 'tools/call');
      for (const request of calls.slice(0, MOST_CALLS_IN_A_BATCH)) {
        context.with(exchange.context, () => recordRefusal(request, exchange, status, endMs, binding));
      }
    };
    return watchExchange(args, onRefused, run);
  };
  // An Express application is a handler with members of its own, and Express reads a handler's length.
  return new Proxy(handler, { apply: (_, self: This, args: unknown[]) => wrapper.apply(self, args) });
}
