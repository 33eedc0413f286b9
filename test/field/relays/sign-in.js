import { StreamableHTTPClientTransport as Transport2 } from '@modelcontextprotocol/client';
import { StreamableHTTPClientTransport as Transport1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { newClient } from '../../support/servers.js';

const REDIRECT = 'http://127.0.0.1/callback';

/** Keeps all in memory, and plays the user's browser. */
function authProvider(more) {
  const kept = {};
  return {
    kept,
    redirectUrl: REDIRECT,
    clientMetadata: { redirect_uris: [REDIRECT], token_endpoint_auth_method: 'none' },
    clientInformation: () => kept.client,
    saveClientInformation: (client) => void (kept.client = client),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => void (kept.tokens = tokens),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => void (kept.verifier = verifier),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (discovery) => void (kept.discovery = discovery),
    async redirectToAuthorization(url) {
      const { headers } = await fetch(url, { redirect: 'manual' });
      kept.code = new URL(headers.get('location')).searchParams.get('code');
    },
    ...more,
  };
}

export async function callBalance(client, transport) {
  await client.connect(transport);
  const { content } = await client.callTool({ name: 'balance', arguments: {} });
  await client.close();
  return content[0].text;
}

export const transportOf = (line, url, options) => new (line === 1 ? Transport1 : Transport2)(new URL(url), options);

/** Signs in with one line of the TypeScript SDK and makes a call. Rejects with the client's own error. */
export async function signInAndCall(line, url, providerExtras) {
  const provider = authProvider(providerExtras);
  const first = transportOf(line, url, { authProvider: provider });
  await newClient(line)
    .connect(first)
    .catch((error) => (provider.kept.code ? undefined : Promise.reject(error)));
  await first.finishAuth(provider.kept.code);
  return callBalance(newClient(line), transportOf(line, url, { authProvider: provider }));
}
