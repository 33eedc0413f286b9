import { fieldsOf } from '../../methods/fields.js';
import { guard } from '../../telemetry/diagnostics.js';
import { bindingOf } from './bindings.js';
import { hookClient } from './outgoing.js';
import { isPatched, markPatched, patchMethod } from './patch.js';
import { progress } from './progress.js';
import { recordingRefusals } from './refusals.js';
import { hookMcpServer, hookServer } from './server-hooks.js';
import { isClient, isServer, type McpServer, type Method } from './shapes.js';

const watched = (handler: Method): Method => recordingRefusals(handler, () => bindingOf());

/** `createMcpHandler` makes an object with `fetch`; `requireBearerAuth` makes a handler. Both refuse calls. */
function watchingProducts(factory: Method): Method {
  return markPatched(function (this: unknown, ...args: unknown[]): unknown {
    const product = factory.apply(this, args);
    if (typeof product === 'function') return watched(product as Method);
    guard('hooking an HTTP handler', () => patchMethod(fieldsOf(product), 'fetch', watched));
    return product;
  });
}

/** Hooks one class or function of an MCP SDK, and gives what should stand in its place. */
export function hookExport(name: string, exported: unknown): unknown {
  if (typeof exported !== 'function') return exported;
  if (name === 'createMcpHandler' || name === 'requireBearerAuth') {
    return isPatched(exported) ? exported : watchingProducts(exported as Method);
  }
  progress.hasHookedSdk = true;
  const prototype: unknown = exported.prototype;
  guard('hooking the MCP SDK', () => {
    if (name === 'McpServer') hookMcpServer(prototype as McpServer);
    else if (isServer(prototype)) hookServer(prototype);
    else if (isClient(prototype)) hookClient(prototype);
  });
  return exported;
}
