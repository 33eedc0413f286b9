import type { Redaction } from '../privacy/redaction.js';
import { ownText, type Safe } from '../privacy/safe.js';
import { fieldsOf, itemsOf, type Fields } from './fields.js';
import { jsonBytes } from './json-size.js';
import type { CallRecord } from './record.js';

const MOST_TOOLS_ON_A_SPAN = 1_000;

/** A tool as its server declares it. */
export interface Tool {
  readonly name: string;
  readonly annotations?: unknown;
  readonly inputSchema?: unknown;
}

export function toolsIn(listResult: unknown): Tool[] {
  const isTool = (tool: unknown): tool is Tool => typeof fieldsOf(tool).name === 'string';
  return itemsOf(fieldsOf(listResult).tools).filter(isTool);
}

/** The name is the server's own, but a server may build it from data. */
export function declaredName(name: string, rules: Redaction): Safe {
  return ownText(rules.maskName(name.slice(0, 256)));
}

export function addToolList(record: CallRecord, reply: Fields, rules: Redaction): void {
  if (reply.error !== undefined) return;
  const tools = toolsIn(reply.result).slice(0, MOST_TOOLS_ON_A_SPAN);
  record.toolNames = tools.map((tool) => declaredName(tool.name, rules));
  record.toolSchemaBytes = tools.map(jsonBytes);
}
