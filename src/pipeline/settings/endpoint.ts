import { readFileSync } from 'node:fs';
import { warnOnce } from '../../telemetry/diagnostics.js';
import type { Endpoint } from '../delivery/thread/messages.js';
import { nodeFlags, supportsNodeFlag } from '../../runtime.js';
import type { VariableReader } from './variables.js';

type Signal = 'TRACES' | 'METRICS';

export const OTLP = 'OTEL_EXPORTER_OTLP_';
const DEFAULT_ENDPOINT = 'http://localhost:4318';
const PROTOCOLS = ['http/json', 'http/protobuf'] as const;
const PROXY_VARIABLES = ['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY', 'http_proxy', 'https_proxy', 'no_proxy'];

function checkHeader(name: string, value: string): void {
  // Loaded only here, as it is slow to load and a stdio server has no other use for it.
  const http = process.getBuiltinModule('node:http');
  http.validateHeaderName(name);
  http.validateHeaderValue(name, value);
}

function wantsOtlp(variables: VariableReader, signal: Signal): boolean {
  const name = `OTEL_${signal}_EXPORTER`;
  const exporters = variables.list(name).map((exporter) => exporter.toLowerCase());
  const isWanted = exporters.length === 0 || exporters.includes('otlp');
  if (exporters.some((exporter) => exporter !== 'otlp' && exporter !== 'none')) {
    const effect = isWanted ? 'only otlp is used' : `no ${signal.toLowerCase()} are sent`;
    const advice = signal === 'TRACES' ? ', or pass another exporter to startTracing({ exporter })' : '';
    warnOnce(`${name} is not supported as it is, so ${effect}. Set it to otlp or none${advice}`);
  }
  return isWanted;
}

function readUrl(variables: VariableReader, name: string, path: string | undefined): string | undefined {
  return variables.parsed(name, `an http or https URL, such as ${DEFAULT_ENDPOINT}`, (text) => {
    const url = new URL(text);
    if (path) url.pathname = url.pathname.replace(/\/*$/, path);
    return /^https?:$/.test(url.protocol) ? url.href : undefined;
  });
}

/** Export takes the way that Node gives the program's own requests. */
function readProxy(variables: VariableReader): Endpoint['proxyEnv'] {
  if (variables.text('NODE_USE_ENV_PROXY') !== '1' && !nodeFlags().includes('--use-env-proxy')) return undefined;
  if (!supportsNodeFlag('--use-env-proxy')) {
    warnOnce('NODE_USE_ENV_PROXY is not used for export: that needs Node 22.21, 24.5 or later');
  }
  return Object.fromEntries(PROXY_VARIABLES.map((name) => [name, variables.text(name)]));
}

/** Where and how one signal is sent. Gives nothing if it is not to be sent, or cannot be sent as it was asked. */
export function readEndpoint(variables: VariableReader, signal: Signal, mayUseDefault: boolean): Endpoint | undefined {
  const [own, general] = [(option: string) => `${OTLP}${signal}_${option}`, (option: string) => OTLP + option];
  const nameOf = (option: string): string => (variables.text(own(option)) ? own(option) : general(option));
  const either = <T>(option: string, read: (name: string) => T | undefined): T | undefined =>
    read(own(option)) ?? read(general(option));
  const readFile = (name: string): string | undefined =>
    variables.parsed(name, 'a readable file', (path) => readFileSync(path, 'utf8'));

  if (!wantsOtlp(variables, signal)) return undefined;
  const path = `/v1/${signal.toLowerCase()}`;
  const urlName = nameOf('ENDPOINT');
  const defaultUrl = mayUseDefault ? DEFAULT_ENDPOINT + path : undefined;
  // A mistyped endpoint does not fall back to the default: nobody asked for data to go there.
  const url = variables.text(urlName)
    ? readUrl(variables, urlName, urlName === general('ENDPOINT') ? path : undefined)
    : defaultUrl;
  if (url === undefined) return undefined;

  const asked = variables.text(nameOf('PROTOCOL'))?.toLowerCase();
  const protocol = PROTOCOLS.find((known) => known === asked);
  if (asked && !protocol) {
    warnOnce(
      `${nameOf('PROTOCOL')} is not supported as it is, so nothing is sent that way. Set it to http/protobuf or http/json, with the receiver's HTTP port (usually 4318), or pass a gRPC span exporter to startTracing({ exporter })`,
    );
    return undefined;
  }
  return {
    url,
    protocol,
    headers: { ...variables.pairs(general('HEADERS'), checkHeader), ...variables.pairs(own('HEADERS'), checkHeader) },
    gzip: either('COMPRESSION', (name) => variables.choice(name, ['gzip', 'none'])) === 'gzip',
    timeoutMs: either('TIMEOUT', (name) => variables.milliseconds(name, 0)) ?? 10_000,
    tls: {
      ca: either('CERTIFICATE', readFile),
      cert: either('CLIENT_CERTIFICATE', readFile),
      key: either('CLIENT_KEY', readFile),
    },
    proxyEnv: readProxy(variables),
  };
}
