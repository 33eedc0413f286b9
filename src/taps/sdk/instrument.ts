import { bind, type Binding } from './bindings.js';
import { hookClient } from './client-tap.js';
import { hookServer, tapTransport } from './server-tap.js';
import { ServerTools } from './server-tools.js';
import { isClient, isMcpServer, isServer } from './shapes.js';

function describe(value: unknown): string {
  if (typeof value === 'function') return 'a function or class; pass an instance';
  if (typeof value !== 'object' || value === null) return value === null ? 'null' : typeof value;
  return `an instance of ${value.constructor?.name ?? 'no class'}`;
}

/** Hooks one server or client, connected yet or not. */
export function instrumentOne(target: unknown, binding: Binding): void {
  if (isMcpServer(target)) {
    ServerTools.of(target.server).adopt(target, true);
    instrumentOne(target.server, binding);
  } else if (isServer(target)) {
    bind(target, binding);
    hookServer(target);
    if (target.transport) tapTransport(target, target.transport);
  } else if (isClient(target)) {
    bind(target, binding);
    hookClient(target);
  } else {
    throw new TypeError(
      `mcp-spans: instrument() takes an McpServer, Server or Client of the MCP TypeScript SDK, but got ${describe(target)}`,
    );
  }
}
