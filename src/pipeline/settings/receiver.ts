import { warnOnce } from '../../telemetry/diagnostics.js';
import type { Receiver } from '../delivery/otlp/receiver.js';
import type { VariableReader } from './variables.js';

export type Signal = 'TRACES' | 'METRICS';

export const OTLP = 'OTEL_EXPORTER_OTLP_';
const DEFAULT_ENDPOINT = 'http://localhost:4318';
const PROTOCOLS = ['http/json', 'http/protobuf'] as const;
const EXPORTERS = {
  TRACES: { known: ['otlp', 'none'], advice: ', or pass another exporter to startTracing({ exporter })' },
  METRICS: { known: ['otlp', 'prometheus', 'none'], advice: '' },
};
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[\t -~\x80-\xff]*$/;

const isHeader = (name: string, value: string): boolean => HEADER_NAME.test(name) && HEADER_VALUE.test(value);

/** The signal's own variable for an option, or else the general one. */
export function readOption<T>(signal: Signal, option: string, read: (name: string) => T | undefined): T | undefined {
  return read(`${OTLP}${signal}_${option}`) ?? read(OTLP + option);
}

function wantsOtlp(variables: VariableReader, signal: Signal): boolean {
  const name = `OTEL_${signal}_EXPORTER`;
  const exporters = variables.list(name).map((exporter) => exporter.toLowerCase());
  const isWanted = exporters.length === 0 || exporters.includes('otlp');
  const { known, advice } = EXPORTERS[signal];
  if (exporters.some((exporter) => !known.includes(exporter))) {
    const effect = isWanted ? 'only otlp is used' : `no ${signal.toLowerCase()} are sent`;
    warnOnce(`${name} is not supported as it is, so ${effect}. Set it to ${known.join(' or ')}${advice}`);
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

/** Where and how one signal is sent. Gives nothing if it is not to be sent, or cannot be sent as it was asked. */
export function readReceiver(variables: VariableReader, signal: Signal, mayUseDefault: boolean): Receiver | undefined {
  const [own, general] = [(option: string) => `${OTLP}${signal}_${option}`, (option: string) => OTLP + option];
  const nameOf = (option: string): string => (variables.text(own(option)) ? own(option) : general(option));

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
    headers: { ...variables.pairs(general('HEADERS'), isHeader), ...variables.pairs(own('HEADERS'), isHeader) },
    gzip: readOption(signal, 'COMPRESSION', (name) => variables.choice(name, ['gzip', 'none'])) === 'gzip',
    timeoutMs: readOption(signal, 'TIMEOUT', (name) => variables.milliseconds(name, 0)) ?? 10_000,
  };
}
