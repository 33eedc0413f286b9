import {
  createNoopMeter,
  ValueType,
  type Attributes,
  type Counter,
  type Histogram,
  type MeterProvider,
} from '@opentelemetry/api';
import type { Side } from '../answers/answer.js';
import type { CallRecord } from '../methods/record.js';
import { VERSION } from '../version.js';
import { ATTR, SCOPE_NAME } from './attributes.js';
import { ToolMetrics } from './tool-metrics.js';

const SECONDS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 120, 300];
/** A server may make tools and prompts from data, and a client cannot always tell that a name was invented. */
const MOST_NAMES = 500;

function connectionDimensions(record: CallRecord): Attributes {
  const { errorType, protocolVersion, networkTransport, networkProtocol, serverAddress, serverPort } = record;
  const dimensions: Attributes = {};
  if (errorType) dimensions[ATTR.errorType] = errorType;
  if (protocolVersion) dimensions[ATTR.protocolVersion] = protocolVersion;
  if (networkTransport) dimensions[ATTR.networkTransport] = networkTransport;
  if (networkProtocol) dimensions[ATTR.networkProtocol] = networkProtocol;
  if (serverAddress) dimensions[ATTR.serverAddress] = serverAddress;
  if (serverPort) dimensions[ATTR.serverPort] = serverPort;
  return dimensions;
}

/** The conventions' four durations, and our figures for each tool. */
export class Metrics {
  readonly isNoop: boolean;
  readonly #operations: Readonly<Record<Side, Histogram>>;
  readonly #sessions: Readonly<Record<Side, Histogram>>;
  readonly #connections: Counter;
  readonly #tools: ToolMetrics;
  readonly #names: Readonly<Record<Side, Set<string>>> = { server: new Set(), client: new Set() };

  constructor(provider: MeterProvider) {
    const meter = provider.getMeter(SCOPE_NAME, VERSION);
    const duration = (side: Side, of: string, what: string): Histogram =>
      meter.createHistogram(`mcp.${side}.${of}.duration`, {
        description: `Duration of an MCP ${what} as the ${side} saw it`,
        unit: 's',
        advice: { explicitBucketBoundaries: SECONDS },
      });
    const durations = (of: string, what: string): Record<Side, Histogram> => ({
      server: duration('server', of, what),
      client: duration('client', of, what),
    });
    this.isNoop = meter === createNoopMeter();
    this.#operations = durations('operation', 'request');
    this.#sessions = durations('session', 'session');
    this.#connections = meter.createCounter('mcp_spans.connections', {
      description: 'Handshakes that a server received, by outcome',
      unit: '{connection}',
      valueType: ValueType.INT,
    });
    this.#tools = new ToolMetrics(meter);
  }

  recordOperation(side: Side, record: CallRecord, durationMs: number): void {
    if (this.isNoop) return;
    const { method, operation, prompt, rpcStatusCode } = record;
    const tool = record.tool && this.#bounded(side, record.tool);
    const dimensions = connectionDimensions(record);
    dimensions[ATTR.method] = method;
    if (operation) dimensions[ATTR.operation] = operation;
    if (tool) dimensions[ATTR.tool] = tool;
    if (prompt) dimensions[ATTR.prompt] = this.#bounded(side, prompt);
    if (rpcStatusCode) dimensions[ATTR.rpcStatusCode] = rpcStatusCode;
    this.#operations[side].record(durationMs / 1000, dimensions);
    if (tool && side === 'server') this.#tools.record(tool, record);
  }

  countHandshake({ outcome }: CallRecord): void {
    this.#connections.add(1, { [ATTR.outcome]: outcome });
  }

  recordSession(side: Side, record: CallRecord, durationMs: number): void {
    this.#sessions[side].record(durationMs / 1000, connectionDimensions(record));
  }

  #bounded(side: Side, name: string): string {
    const names = this.#names[side];
    if (names.size < MOST_NAMES) names.add(name);
    return names.has(name) ? name : '(other)';
  }
}

const byProvider = new WeakMap<MeterProvider, Metrics>();

/** Instrumentations that share a provider share their counts, as two totals for one series would overwrite each other. */
export function metricsFor(provider: MeterProvider): Metrics {
  let found = byProvider.get(provider);
  if (!found) byProvider.set(provider, (found = new Metrics(provider)));
  return found;
}
