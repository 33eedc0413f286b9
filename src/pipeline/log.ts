import { writeSync } from 'node:fs';
import { diag, DiagLogLevel } from '@opentelemetry/api';
import { sendWarningsTo } from '../telemetry/diagnostics.js';

const LEVELS: ReadonlyMap<string, DiagLogLevel> = new Map([
  ['none', DiagLogLevel.NONE],
  ['error', DiagLogLevel.ERROR],
  ['warn', DiagLogLevel.WARN],
  ['info', DiagLogLevel.INFO],
  ['debug', DiagLogLevel.DEBUG],
  ['verbose', DiagLogLevel.VERBOSE],
  ['all', DiagLogLevel.ALL],
]);

let isSilent = false;

/** Synchronous, so that it works at exit; never stdout, which may carry the protocol. */
function writeLine(line: string): void {
  try {
    if (!isSilent) writeSync(2, `${line.replace(/\p{Cc}+/gu, ' ')}\n`);
  } catch {
    // A closed stderr is no reason to fail.
  }
}

export function say(message: string): void {
  writeLine(`mcp-spans: ${message}`);
}

const said = new Set<string>();

/** Says a message once, with the first detail that it comes with. */
export function sayOnce(message: string, detail?: string): void {
  if (!said.has(message)) say(detail ? `${message} (${detail})` : message);
  said.add(message);
}

export function sayScrapingFailed({ code, name }: NodeJS.ErrnoException): undefined {
  sayOnce(`no /metrics is served (${code ?? name})`);
}

const levelOf = (name: string): DiagLogLevel | undefined => LEVELS.get(name.trim().toLowerCase());

export function startLogging(levelName = ''): void {
  isSilent = levelOf(levelName) === DiagLogLevel.NONE;
  sendWarningsTo(writeLine);
  if (levelOf(levelName) === undefined && levelName.trim() !== '') {
    sayOnce(`OTEL_LOG_LEVEL is ignored: it must be one of ${[...LEVELS.keys()].join(', ')}`);
  }
}

/** Sets OpenTelemetry's global logger, if a level is named. */
export function logDiagnostics(levelName = ''): void {
  const logLevel = levelOf(levelName);
  if (logLevel === undefined) return;
  // OpenTelemetry passes objects after its message, and they have not been redacted.
  const log = (message: unknown): void => writeLine(`opentelemetry: ${String(message)}`);
  const logger = { error: log, warn: log, info: log, debug: log, verbose: log };
  diag.setLogger(logger, { logLevel, suppressOverrideMessage: true });
}
