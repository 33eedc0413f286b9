// A minimal OTLP/HTTP receiver on loopback, standing in for Jaeger or a Collector.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

export async function startReceiver() {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push(await json(request));
    response.end('{}');
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

const plain = (value) => (value.arrayValue ? value.arrayValue.values.map(plain) : Object.values(value)[0]);
const toObject = (attributes) => Object.fromEntries(attributes.map(({ key, value }) => [key, plain(value)]));

export function spansIn(requests) {
  return requests
    .flatMap(({ resourceSpans }) => resourceSpans)
    .flatMap(({ resource, scopeSpans }) => {
      const service = toObject(resource.attributes)['service.name'];
      const spans = scopeSpans.flatMap((scope) => scope.spans);
      return spans.map((span) => ({ ...span, service, attributes: toObject(span.attributes) }));
    });
}
