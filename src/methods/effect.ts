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
