import { sendWarningsTo } from '../telemetry/diagnostics.js';

let isSilent = false;

function writeLine(line: string): void {
  // oxlint-disable-next-line no-console -- It is the only log that every such host collects. On Node it is stderr.
  if (!isSilent) console.warn(line.replace(/\p{Cc}+/gu, ' '));
}

export function say(message: string): void {
  writeLine(`mcp-spans: ${message}`);
}

export function startLogging(levelName: string | undefined): void {
  isSilent = levelName?.trim().toLowerCase() === 'none';
  sendWarningsTo(writeLine);
}
