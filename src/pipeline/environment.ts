import { readFileSync } from 'node:fs';
import { validateHeaderName, validateHeaderValue } from 'node:http';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { warnOnce } from '../telemetry/diagnostics.js';

export interface Endpoint {
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly protocol: 'http/json' | 'http/protobuf';
  readonly gzip: boolean;
  readonly timeoutMs: number;
  readonly tls: {
    readonly ca: string | undefined;
    readonly cert: string | undefined;
    readonly key: string | undefined;
  };
}

export interface Environment {
  readonly traces: Endpoint | undefined;
  readonly metrics: Endpoint | undefined;
  readonly metricIntervalMs: number;
  readonly storeFolder: string | undefined;
  readonly resource: Readonly<Record<string, string>>;
}

type Signal = 'TRACES' | 'METRICS';

const OTLP = 'OTEL_EXPORTER_OTLP_';
const DEFAULT_ENDPOINT = 'http://localhost:4318';

export type Variables = Readonly<Record<string, string | undefined>>;

let variables: Variables = {};
const textOf = (name: string): string | undefined => variables[name]?.trim() || undefined;

/** `parse` throws or gives nothing for a value it cannot use. The value stays out of the line: it may be a secret. */
function read<T>(name: string, expected: string, parse: (text: string) => T | undefined): T | undefined {
  const text = textOf(name);
  if (text === undefined) return undefined;
  try {
    const value = parse(text);
    if (value !== undefined) return value;
  } catch {
    // Reported below.
  }
  warnOnce(`${name} is not used: it must be ${expected}`);
  return undefined;
}

function readChoice<T extends string>(name: string, choices: readonly T[]): T | undefined {
  return read(name, choices.join(' or '), (text) => choices.find((choice) => choice === text.toLowerCase()));
}

function readMs(name: string): number | undefined {
  return read(name, 'a positive number of milliseconds', (text) => (/^[1-9]\d{0,8}$/.test(text) ? +text : undefined));
}

function readPairs(name: string, check?: (key: string, value: string) => void): Record<string, string> | undefined {
  return read(name, 'key=value pairs, percent-encoded and joined by commas', (text) => {
    const pairs = text.split(',').filter((pair) => pair.trim() !== '');
    return Object.fromEntries(
      pairs.map((pair) => {
        const [, key, value] = /^\s*([^=\s][^=]*?)\s*=\s*(.*?)\s*$/s.exec(pair)!;
        const entry = [decodeURIComponent(key!), decodeURIComponent(value!)] as const;
        check?.(...entry);
        return entry;
      }),
    );
  });
}

function checkHeader(name: string, value: string): void {
  validateHeaderName(name);
  validateHeaderValue(name, value);
}

function readUrl(signal: Signal, mayUseDefault: boolean): string | undefined {
  const own = `${OTLP}${signal}_ENDPOINT`;
  const name = textOf(own) ? own : `${OTLP}ENDPOINT`;
  const path = `/v1/${signal.toLowerCase()}`;
  if (!textOf(name)) return mayUseDefault ? DEFAULT_ENDPOINT + path : undefined;
  // A mistyped endpoint does not fall back to the default: nobody asked for data to go there.
  return read(name, `an http or https URL, such as ${DEFAULT_ENDPOINT}`, (text) => {
    const url = new URL(text);
    if (name !== own) url.pathname = url.pathname.replace(/\/*$/, path);
    return /^https?:$/.test(url.protocol) ? url.href : undefined;
  });
}

function readEndpoint(signal: Signal, mayUseDefault: boolean): Endpoint | undefined {
  if (readChoice(`OTEL_${signal}_EXPORTER`, ['otlp', 'none']) === 'none') return undefined;
  const url = readUrl(signal, mayUseDefault);
  const either = <T>(option: string, readOne: (name: string) => T | undefined): T | undefined =>
    readOne(`${OTLP}${signal}_${option}`) ?? readOne(OTLP + option);
  const readFile = (name: string): string | undefined =>
    read(name, 'a readable file', (at) => readFileSync(at, 'utf8'));
  const options = {
    headers: { ...readPairs(`${OTLP}HEADERS`, checkHeader), ...readPairs(`${OTLP}${signal}_HEADERS`, checkHeader) },
    protocol: either('PROTOCOL', (name) => readChoice(name, ['http/json', 'http/protobuf'] as const)) ?? 'http/json',
    gzip: either('COMPRESSION', (name) => readChoice(name, ['gzip', 'none'])) === 'gzip',
    timeoutMs: either('TIMEOUT', readMs) ?? 10_000,
    tls: {
      ca: either('CERTIFICATE', readFile),
      cert: either('CLIENT_CERTIFICATE', readFile),
      key: either('CLIENT_KEY', readFile),
    },
  };
  return url === undefined ? undefined : { url, ...options };
}

export function isDisabled(given: Variables): boolean {
  variables = given;
  return readChoice('OTEL_SDK_DISABLED', ['true', 'false']) === 'true';
}

function reportMisspeltNames(): void {
  for (const name of Object.keys(variables)) {
    if (/^MCP_SPANS_(?!DIR$|HASH_KEY$|CONFIG$|METHODS$)/.test(name))
      warnOnce(`${name} is ignored: there are only MCP_SPANS_DIR and MCP_SPANS_HASH_KEY`);
  }
}

export function readEnvironment(given: Variables): Environment {
  variables = given;
  reportMisspeltNames();
  // A desktop client's configuration file is not read by a shell, so nothing else would expand the tilde.
  const folder = textOf('MCP_SPANS_DIR')?.replace(/^~(?=$|[\\/])/, () => homedir());
  const serviceName = textOf('OTEL_SERVICE_NAME');
  return {
    traces: readEndpoint('TRACES', !folder),
    metrics: readEndpoint('METRICS', !folder && !textOf(`${OTLP}TRACES_ENDPOINT`)),
    metricIntervalMs: readMs('OTEL_METRIC_EXPORT_INTERVAL') ?? 60_000,
    storeFolder: folder && resolve(folder),
    resource: { ...readPairs('OTEL_RESOURCE_ATTRIBUTES'), ...(serviceName && { 'service.name': serviceName }) },
  };
}
