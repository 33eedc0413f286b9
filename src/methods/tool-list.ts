import type { Redaction } from '../privacy/redaction.js';
import type { Safe } from '../privacy/safe.js';
import { fieldsOf, itemsOf } from './fields.js';

/** A tool as its server declares it. */
export interface Tool {
  readonly name: string;
  readonly annotations?: unknown;
  readonly inputSchema?: unknown;
  readonly outputSchema?: unknown;
  /** The name is the server's own, but from a listing that is outdated, or from a successful call and no listing. */
  readonly standing?: 'outdated' | 'unlisted';
}

/** The server's tool of the called name; `absent` if it has none; `unsure` if that is not known. */
export type FoundTool = Tool | 'absent' | 'unsure';

export function toolsIn(listResult: unknown): Tool[] {
  const isTool = (tool: unknown): tool is Tool => typeof fieldsOf(tool).name === 'string';
  return itemsOf(fieldsOf(listResult).tools).filter(isTool);
}

/** The name is the server's own, but a server may build it from data. */
export function declaredName(name: string, rules: Redaction): Safe {
  return rules.maskName(name.slice(0, 256));
}
