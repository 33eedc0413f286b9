import type { Tool } from '../../methods/tool-list.js';

const MOST_TOOLS = 5_000;

// A refused call reaches no server that could vouch for its name, so it is checked against every tool in the process.
const declared = new Map<unknown, Tool>();

export function declareTool({ name, annotations }: Tool): void {
  if (declared.size >= MOST_TOOLS) declared.clear();
  declared.set(name, { name, annotations });
}

export function declaredTool(name: unknown): Tool | undefined {
  return declared.get(name);
}
