import { fieldsOf } from './fields.js';

export const EFFECTS = ['read', 'write', 'send', 'destructive'] as const;

export type Effect = (typeof EFFECTS)[number];

/** By the MCP specification, a tool is destructive and reaches the outside world unless it says otherwise. */
export function effectOf(annotations: unknown): Effect {
  const { readOnlyHint, destructiveHint, openWorldHint } = fieldsOf(annotations);
  if (readOnlyHint === true) return 'read';
  if (destructiveHint !== false) return 'destructive';
  return openWorldHint === false ? 'write' : 'send';
}

/** Some SDKs, such as mcp-go, list all four of the specification's defaults for a tool whose author gave no hint. */
export function saysItWrites(annotations: unknown): boolean {
  const { readOnlyHint, destructiveHint, idempotentHint, openWorldHint } = fieldsOf(annotations);
  const areDefaults = destructiveHint === true && idempotentHint === false && openWorldHint === true;
  return readOnlyHint === false && !areDefaults;
}
