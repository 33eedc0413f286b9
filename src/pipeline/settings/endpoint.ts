import { readFileSync } from 'node:fs';
import { nodeFlags, supportsNodeFlag } from '../../runtime.js';
import { warnOnce } from '../../telemetry/diagnostics.js';
import type { Endpoint } from '../delivery/thread/messages.js';
import { readOption, readReceiver, type Signal } from './receiver.js';
import type { VariableReader } from './variables.js';

const PROXY_VARIABLES = ['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY', 'http_proxy', 'https_proxy', 'no_proxy'];

/** Export takes the way that Node gives the program's own requests. */
function readProxy(variables: VariableReader): Endpoint['proxyEnv'] {
  if (variables.text('NODE_USE_ENV_PROXY') !== '1' && !nodeFlags().includes('--use-env-proxy')) return undefined;
  if (!supportsNodeFlag('--use-env-proxy')) {
    warnOnce('NODE_USE_ENV_PROXY is not used for export: that needs Node 22.21, 24.5 or later');
  }
  return Object.fromEntries(PROXY_VARIABLES.map((name) => [name, variables.text(name)]));
}

/** A receiver, with what Node's HTTP client needs to reach it. */
export function readEndpoint(variables: VariableReader, signal: Signal, mayUseDefault: boolean): Endpoint | undefined {
  const receiver = readReceiver(variables, signal, mayUseDefault);
  if (!receiver) return undefined;
  const pem = (option: string): string | undefined =>
    readOption(signal, option, (name) =>
      variables.parsed(name, 'a readable file', (path) => readFileSync(path, 'utf8')),
    );
  const tls = { ca: pem('CERTIFICATE'), cert: pem('CLIENT_CERTIFICATE'), key: pem('CLIENT_KEY') };
  return { ...receiver, tls, proxyEnv: readProxy(variables) };
}
