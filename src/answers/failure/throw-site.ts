import type { Redaction } from '../../privacy/redaction.js';
import { vouchSourcePath } from '../../privacy/source-path.js';
import { fieldsOf } from '../../methods/fields.js';
import type { CallRecord } from '../../methods/record.js';

const LONGEST_FRAMES = 8_192;
/** The class, perhaps with Node's code: `TypeError [ERR_INVALID_URL]`. */
const ERROR_NAME = /^[^\n:]{0,100}/;
const FRAME = /^ +at (?:async )?(?:[^(]* \()?(?<file>(?:file:\/\/|\/|[A-Za-z]:\\).*):(?<line>\d{1,7}):\d+\)?$/;
/** Our own wrappers are on the stack too. */
const NOT_THE_SERVERS =
  /[/\\](?:@modelcontextprotocol[/\\](?:sdk|core|server|client|node|express|fastify|hono)|node_modules[/\\]mcp-spans)[/\\]/;

/**
 * A stack starts with the message, in which a caller can write lines that look like frames. So the frames are what
 * follows the whole message, and there are none if the message was changed after the stack was taken.
 */
function framesOf(error: unknown): string[] {
  const { stack, message } = fieldsOf(error);
  if (typeof stack !== 'string' || typeof message !== 'string') return [];
  const header = `${ERROR_NAME.exec(stack)![0]}${message && `: ${message}`}\n`;
  return stack.startsWith(header) ? stack.slice(header.length, header.length + LONGEST_FRAMES).split('\n') : [];
}

/** The first frame outside Node and the MCP SDK. */
export function addThrowSite(record: CallRecord, error: unknown, rules: Redaction): void {
  for (const frame of framesOf(error)) {
    const { file, line } = FRAME.exec(frame)?.groups ?? {};
    if (file === undefined || NOT_THE_SERVERS.test(file)) continue;
    const path = vouchSourcePath(file, rules);
    if (path === undefined) return;
    record.codeFile = path;
    record.codeLine = Number(line);
    return;
  }
}
