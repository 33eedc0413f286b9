import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

function valueOf(any = {}) {
  if (any.arrayValue) return (any.arrayValue.values ?? []).map(valueOf);
  return any.intValue === undefined ? Object.values(any)[0] : Number(any.intValue);
}

export const attributesOf = (list = []) => Object.fromEntries(list.map(({ key, value }) => [key, valueOf(value)]));

export function spansIn(request) {
  return request.resourceSpans.flatMap(({ resource, scopeSpans }) =>
    scopeSpans.flatMap(({ scope, spans }) =>
      spans.map((span) => ({
        ...span,
        attributes: attributesOf(span.attributes),
        scope: scope.name,
        resource: attributesOf(resource.attributes),
      })),
    ),
  );
}

export const isServerCall = (span) => span.kind === 2 && span.attributes['mcp.method.name'] === 'tools/call';
export const isClientCall = (span) => span.kind === 3 && span.attributes['mcp.method.name'] === 'tools/call';

export async function listen(handler, port = 0) {
  const server = createServer(handler).listen(port, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}

/** Waits for a condition; the test's own timeout ends a wait that is in vain. */
export async function until(condition) {
  for (let tries = 0; tries < 4000; tries++) {
    const value = await condition();
    if (value) return value;
    await sleep(10);
  }
  throw new Error(`never true: ${String(condition)}`);
}

/** An OTLP/HTTP receiver. Set `answer` to a status, or to 'hang'; only requests answered 200 are kept. */
export async function startReceiver({ port, answer = 200, delayMs = 0 } = {}) {
  const receiver = { answer, requests: [], spans: [], metrics: [], attempts: 0 };
  const server = await listen(async (request, response) => {
    const body = await buffer(request).catch(() => undefined);
    receiver.attempts += 1;
    if (!body || receiver.answer === 'hang') return;
    if (receiver.answer !== 200) return response.writeHead(receiver.answer).end();
    if (delayMs) await sleep(delayMs);
    receiver.requests.push({ path: request.url, headers: request.headers, body });
    const isJson = request.headers['content-type'] === 'application/json' && !request.headers['content-encoding'];
    const json = isJson ? JSON.parse(body) : {};
    if (json.resourceSpans) receiver.spans.push(...spansIn(json));
    if (json.resourceMetrics) receiver.metrics = json.resourceMetrics[0].scopeMetrics.flatMap(({ metrics }) => metrics);
    response.end(isJson ? '{}' : '');
  }, port);
  return Object.assign(receiver, server, {
    bytes: () => Buffer.concat(receiver.requests.map(({ body }) => body)).toString(),
    calls: () => receiver.spans.filter(isServerCall),
  });
}
