import type { VariableReader } from './variables.js';

export const SCRAPE_ADDRESS = ['OTEL_EXPORTER_PROMETHEUS_HOST', 'OTEL_EXPORTER_PROMETHEUS_PORT'] as const;
const DEFAULT_PORT = 9464;
const HIGHEST_PORT = 65_535;

export function asksForScraping(variables: VariableReader): boolean {
  return variables.list('OTEL_METRICS_EXPORTER').some((exporter) => exporter.toLowerCase() === 'prometheus');
}

export function readScrapeAddress(variables: VariableReader): { host: string; port: number } {
  const [hostName, portName] = SCRAPE_ADDRESS;
  const host = variables.text(hostName)?.replace(/^\[(.*)\]$/, '$1') ?? 'localhost';
  const port = variables.parsed(portName, `a port, up to ${HIGHEST_PORT}`, (text) =>
    /^\d+$/.test(text) && Number(text) <= HIGHEST_PORT ? Number(text) : undefined,
  );
  // The name may resolve to ::1 alone, where a scraper that is given 127.0.0.1 would find nothing.
  return { host: host === 'localhost' ? '127.0.0.1' : host, port: port ?? DEFAULT_PORT };
}
