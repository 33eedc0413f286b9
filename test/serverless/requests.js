export const LEGACY = '2025-11-25';
export const MODERN = '2026-07-28';

/** The options of `fetch` for one request, as a client of that protocol sends it. */
export function request(protocol, method, params = {}, headers = {}) {
  const isModern = protocol >= MODERN;
  const envelope = isModern && {
    'io.modelcontextprotocol/protocolVersion': protocol,
    'io.modelcontextprotocol/clientInfo': { name: 'test-agent', version: '1.0.0' },
    'io.modelcontextprotocol/clientCapabilities': {},
  };
  return {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      'mcp-protocol-version': protocol,
      ...(isModern && { 'mcp-method': method, ...(params.name && { 'mcp-name': params.name }) }),
      ...headers,
    },
    body: JSON.stringify({
      jsonrpc: '2.0',
      id: 1,
      method,
      params: { ...params, _meta: { ...envelope, ...params._meta } },
    }),
  };
}

export const toolCall = (protocol, name, args = {}, headers = {}) =>
  request(protocol, 'tools/call', { name, arguments: args }, headers);

export async function send(url, init) {
  const response = await fetch(url, init);
  return { status: response.status, body: await response.text() };
}
