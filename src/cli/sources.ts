import { existsSync } from 'node:fs';
import type { Input } from '../report/input/source.js';
import { repeatable, text, type Parameter } from '../report/queries/parameter.js';
import { SpanLog } from '../report/store/span-log.js';
import { UserError } from '../user-error.js';
import { userSpanFolder } from '../user-folder.js';
import type { Terminal } from './terminal.js';

const HEADERS_VARIABLE = 'MCP_SPANS_SOURCE_HEADERS';
/** A token, a colon, and printable ASCII. */
const HEADER = /^(?<name>[\w!#$%&'*+.^`|~-]+):(?<value>[\t -~]*)$/;

type Header = [name: string, value: string];

const header: Parameter<Header> = {
  ...text('header', `"Name: value", sent to Jaeger or Tempo. Keep secrets in ${HEADERS_VARIABLE}, one header a line`),
  parse(line, label) {
    const { name, value } = HEADER.exec(line.trim())?.groups ?? {};
    // A header may hold a secret, so the error never repeats one.
    if (name === undefined || value === undefined) throw new UserError(`${label} must be "Name: value", in ASCII.`);
    return [name, value.trim()];
  },
};

export const SOURCE_FLAGS = { header: repeatable(header) };

export const SOURCES_HELP = `A source is a span folder, a file of OTLP JSON or one saved from Jaeger or Tempo,
- for standard input, or the URL of Jaeger (http://localhost:16686) or Tempo
(http://localhost:3200). Several may be given. With none, it is MCP_SPANS_DIR, or
else the folder that setup sends spans to, ~/.mcp-spans.`;

export type Reading = Pick<Input, 'narrowing' | 'keepsBodies' | 'mayBeEmpty'> & {
  readonly headers?: readonly Header[];
};

export function openSources(named: readonly string[], reading: Reading, terminal: Terminal): Promise<SpanLog> {
  const input = inputFor(named, reading, terminal);
  return terminal.withProgress((onProgress) => SpanLog.open({ ...input, onProgress }));
}

export const ownFolder = ({ process: { env } }: Terminal): string => env.MCP_SPANS_DIR || userSpanFolder();

/** For a command that follows sources in which it has found nothing. */
export function noSpansYet({ sinceMs, untilMs, services }: Input['narrowing']): string {
  const isNarrowed = (sinceMs ?? untilMs ?? services) !== undefined;
  return `No spans${isNarrowed ? ' within the filters' : ''} yet. They will show as they arrive.`;
}

/** The sources that were named, or else the default one. */
export function inputFor(named: readonly string[], reading: Reading, terminal: Terminal): Input {
  const { env } = terminal.process;
  const sources = named.length > 0 ? named : [ownFolder(terminal)];
  if (named.length === 0 && !reading.mayBeEmpty && !sources.every(existsSync)) {
    throw new UserError(
      `No spans yet: ${sources.join()} does not exist. Name a source (a span folder, an OTLP JSON file, a Jaeger or Tempo URL, or -), or run mcp-spans setup.`,
    );
  }
  const inVariable = (env[HEADERS_VARIABLE] ?? '').split('\n').filter((line) => line.trim() !== '');
  const headers = [
    ...inVariable.map((line) => header.parse(line, `Each line of ${HEADERS_VARIABLE}`)),
    ...(reading.headers ?? []),
  ];
  return { ...reading, sources, headers, stdin: () => terminal.process.stdin };
}
