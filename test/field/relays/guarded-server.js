import { randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { listen } from '../../support/receiver.js';

const METADATA = '/.well-known/oauth-protected-resource/mcp';
const answer = (response, body, status = 200) =>
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));

/** Approves everybody at once. Each token is good for the one resource that it was asked for. */
async function startIssuer() {
  const audiences = new Map();
  const issuer = await listen(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, issuer.url);
    const body = await text(request);
    if (pathname === '/register') return answer(response, { ...JSON.parse(body), client_id: 'tester' }, 201);
    if (pathname === '/authorize') {
      const back = new URL(searchParams.get('redirect_uri'));
      back.search = new URLSearchParams({ code: 'granted', state: searchParams.get('state') ?? '' }).toString();
      return response.writeHead(302, { location: back.href }).end();
    }
    if (pathname === '/token') {
      const token = randomUUID();
      audiences.set(`Bearer ${token}`, new URLSearchParams(body).get('resource'));
      return answer(response, { access_token: token, token_type: 'Bearer', expires_in: 3600 });
    }
    return answer(response, {
      issuer: issuer.url,
      authorization_endpoint: `${issuer.url}/authorize`,
      token_endpoint: `${issuer.url}/token`,
      registration_endpoint: `${issuer.url}/register`,
      response_types_supported: ['code'],
      code_challenge_methods_supported: ['S256'],
      token_endpoint_auth_methods_supported: ['none'],
    });
  });
  onTestFinished(issuer.close);
  return { url: issuer.url, audiences };
}

function resultOf({ method, params }) {
  const serverInfo = { name: 'ledger', version: '1' };
  if (method === 'initialize')
    return { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo };
  if (method === 'tools/list') return { tools: [{ name: 'balance', inputSchema: { type: 'object' } }] };
  return method === 'tools/call' ? { content: [{ type: 'text', text: '12' }] } : undefined;
}

/** A server that wants OAuth and checks the audience. Set `originFor(request)` to change the address that it gives. */
export async function startGuardedServer() {
  const { url: issuer, audiences } = await startIssuer();
  const server = await listen(async (request, response) => {
    const origin = server.originFor(request);
    const resource = `${origin}/mcp`;
    if (request.url === METADATA) return answer(response, { resource, authorization_servers: [issuer] });
    if (request.url !== '/mcp') return response.writeHead(404).end();
    if (audiences.get(request.headers.authorization) !== resource)
      return response.writeHead(401, { 'www-authenticate': `Bearer resource_metadata="${origin}${METADATA}"` }).end();
    if (request.method !== 'POST') return response.writeHead(405).end();
    const message = JSON.parse(await text(request));
    if (message.id === undefined) return response.writeHead(202).end();
    const result = resultOf(message);
    const outcome = result ? { result } : { error: { code: -32601, message: 'Method not found' } };
    return answer(response, { jsonrpc: '2.0', id: message.id, ...outcome });
  });
  onTestFinished(server.close);
  return Object.assign(server, { originFor: () => server.url, audiences });
}
