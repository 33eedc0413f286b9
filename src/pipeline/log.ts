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

export function startLogging(levelName = ''): void {
  const logLevel = LEVELS.get(levelName.trim().toLowerCase());
  isSilent = logLevel === DiagLogLevel.NONE;
  sendWarningsTo(writeLine);
  if (logLevel !== undefined) {
    // OpenTelemetry passes objects after its message, and they have not been redacted.
    const log = (message: unknown): void => writeLine(`opentelemetry: ${String(message)}`);
    const logger = { error: log, warn: log, info: log, debug: log, verbose: log };
    diag.setLogger(logger, { logLevel, suppressOverrideMessage: true });
  } else if (levelName.trim() !== '') {
    say(`OTEL_LOG_LEVEL is ignored: it must be one of ${[...LEVELS.keys()].join(', ')}`);
  }
}
