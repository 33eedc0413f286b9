import { fieldsOf } from '../../methods/fields.js';
import type { Binding } from '../../telemetry/recorder.js';
import { tapBareTransport } from './bare-transport.js';
import { bind } from './bindings.js';
import { hookClient } from './outgoing.js';
import { registryOf, tapOf } from './peer-tap.js';
import { progress } from './progress.js';
import { hookServer } from './server-hooks.js';
import { isClient, isMcpServer, isServer, isTransport } from './shapes.js';

function describe(value: unknown): string {
  if (typeof value === 'function') return 'a function or class; pass an instance';
  if (typeof value !== 'object' || value === null) return value === null ? 'null' : typeof value;
  return `an instance of ${value.constructor?.name ?? 'no class'}`;
}

/** Hooks one server, client or transport, connected yet or not. */
export function instrumentOne(target: unknown, binding: Binding): void {
  progress.wasGivenObject = true;
  if (isMcpServer(target)) {
    registryOf(target.server)?.adopt(target, true);
    return instrumentOne(target.server, binding);
  }
  if (isServer(target) || isClient(target)) {
    bind(target, binding);
    if (isServer(target)) hookServer(target);
    else hookClient(target);
    if (target.transport) tapOf(target);
    return;
  }
  // Another maker's client may build its transport itself.
  const transport = [target, fieldsOf(target).transport].find(isTransport);
  if (!transport) {
    throw new TypeError(
      `mcp-spans: instrument() takes an McpServer, Server or Client of the MCP TypeScript SDK, or a transport, but got ${describe(target)}`,
    );
  }
  bind(transport, binding);
  tapBareTransport(transport, transport === target ? undefined : fieldsOf(target));
}
