import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';

/**
 * Stands between the Collector and Jaeger and keeps each request's uncompressed bytes. Jaeger discards some fields,
 * such as link attributes, so a canary's absence there does not show that the Collector removed it.
 */
export async function startTap(targetUrl) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const sent = await buffer(request);
    const body = request.headers['content-encoding'] === 'gzip' ? gunzipSync(sent) : sent;
    requests.push(body);
    const headers = { 'content-type': request.headers['content-type'] };
    const answer = await fetch(targetUrl + request.url, { method: 'POST', headers, body }).catch(() => undefined);
    response.writeHead(answer?.status ?? 502, headers).end(answer && Buffer.from(await answer.arrayBuffer()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    text: () => Buffer.concat(requests).toString(),
    stop: () => server.close().closeAllConnections(),
  };
}
