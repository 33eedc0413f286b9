import { fieldsOf } from '../../methods/fields.js';
import { guard } from '../../telemetry/diagnostics.js';
import { declareTool } from './declared-tools.js';
import { hookRequests } from './outgoing.js';
import { patchMethod } from './patch.js';
import { registryOf, tapOf } from './peer-tap.js';
import type { McpServer, Server, Transport } from './shapes.js';
import { whenStarted } from './transport-tap.js';

/** For a server, or for the prototype of all servers. */
export function hookServer(target: Server): void {
  patchMethod(target, 'connect', (connect) => {
    return function (...args): unknown {
      const transport = args[0] as Transport;
      guard('tapping a transport', () => whenStarted(transport, () => this.transport === transport && tapOf(this)));
      return connect.apply(this, args);
    };
  });
  hookRequests(target, 'request', 0);
  // In SDK 2.x, what a handler sends through its context passes by `request`.
  hookRequests(target, '_requestWithSchemaViaCodec', 1);
}

/** Registering counts too, as a program may go on to connect the inner server itself. */
export function hookMcpServer(prototype: McpServer): void {
  for (const name of ['connect', 'registerTool', 'tool', 'registerPrompt', 'prompt', 'registerResource', 'resource']) {
    const registersTool = name === 'registerTool' || name === 'tool';
    patchMethod(prototype, name, (original) => {
      return function (...args): unknown {
        guard('reading tools', () => registryOf(this.server)?.adopt(this, name === 'connect'));
        const result = original.apply(this, args);
        if (registersTool && typeof args[0] === 'string') {
          declareTool({ name: args[0], annotations: fieldsOf(result).annotations });
        }
        return result;
      };
    });
  }
}
