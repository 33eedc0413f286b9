import type { Receiver } from '../pipeline/delivery/otlp/receiver.js';
import { isMoot, readResource } from '../pipeline/settings/common.js';
import { OTLP, readReceiver } from '../pipeline/settings/receiver.js';
import { VariableReader, type Variables } from '../pipeline/settings/variables.js';
import { warnOnce } from '../telemetry/diagnostics.js';
import { VERSION } from '../version.js';

export interface Settings {
  readonly receiver: Receiver;
  readonly resource: Readonly<Record<string, string>>;
  readonly propagatedFields: string[];
}

const OURS = /^(?:OTEL|MCP_SPANS)_/;
const READ_ELSEWHERE = ['OTEL_LOG_LEVEL', 'MCP_SPANS_HASH_KEY', 'MCP_SPANS_METHODS'];
/** They name files, and `fetch` takes no certificate. */
const FOR_TLS = /_(?:CERTIFICATE|CLIENT_KEY)$/;
const FIELDS_OF_PROPAGATOR: ReadonlyMap<string, string[]> = new Map([
  ['tracecontext', ['traceparent', 'tracestate']],
  ['baggage', ['baggage']],
  ['none', []],
]);
const DEFAULT_RESOURCE = {
  'service.name': 'unknown_service',
  'telemetry.sdk.name': 'mcp-spans',
  'telemetry.sdk.language': 'nodejs',
  'telemetry.sdk.version': VERSION,
};

/** A Worker's `env` holds its bindings too, and a variable there may be any JSON. */
export function variablesIn(env: object): Variables {
  const entries = Object.entries(env).flatMap(([name, value]: [string, unknown]) => {
    if (!OURS.test(name) || value === undefined || value === null) return [];
    if (['string', 'number', 'boolean'].includes(typeof value)) return [[name, `${value as string}`]];
    warnOnce(`${name} is not used: it must be text, as a variable or a secret`);
    return [];
  });
  return Object.fromEntries(entries) as Variables;
}

function readPropagatedFields(variables: VariableReader): string[] {
  const asked = variables.list('OTEL_PROPAGATORS').map((name) => name.toLowerCase());
  const known = asked.filter((name) => FIELDS_OF_PROPAGATOR.has(name));
  if (known.length < asked.length) {
    warnOnce(
      'of OTEL_PROPAGATORS, only tracecontext, baggage and none are used here. Set any other with propagation.setGlobalPropagator()',
    );
  }
  return (known.length > 0 ? known : ['tracecontext', 'baggage']).flatMap((name) => FIELDS_OF_PROPAGATOR.get(name)!);
}

function reportUnread(variables: VariableReader): void {
  for (const name of variables.unread) {
    const isMetricsOff = name === 'OTEL_METRICS_EXPORTER' && variables.text(name)?.toLowerCase() === 'none';
    if (READ_ELSEWHERE.includes(name) || isMetricsOff || (isMoot(variables, name) && !FOR_TLS.test(name))) continue;
    warnOnce(`${name} is ignored by mcp-spans/serverless, which sends every span by fetch, and nothing else`);
  }
}

/** Gives nothing if no span is to be sent, and says why unless that was asked for. */
export function readSettings(given: Variables): Settings | undefined {
  const variables = new VariableReader(given);
  if (variables.choice('OTEL_SDK_DISABLED', ['true', 'false']) === 'true') return undefined;
  // There is no default: such a host has no Collector on localhost.
  const receiver = readReceiver(variables, 'TRACES', false);
  const hasEndpoint = variables.text(`${OTLP}TRACES_ENDPOINT`) ?? variables.text(`${OTLP}ENDPOINT`);
  if (!hasEndpoint && variables.text('OTEL_TRACES_EXPORTER')?.toLowerCase() !== 'none') {
    warnOnce(`no span is sent, as env has no ${OTLP}ENDPOINT`);
  }
  if (!receiver) return undefined;
  const resource = { ...DEFAULT_RESOURCE, ...readResource(variables) };
  const settings = { receiver, resource, propagatedFields: readPropagatedFields(variables) };
  reportUnread(variables);
  return settings;
}
