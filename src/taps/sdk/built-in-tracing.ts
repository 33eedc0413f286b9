import { fieldsOf } from '../../methods/fields.js';
import { bindingOf } from './bindings.js';
import { isPatched, markPatched } from './patch.js';
import type { Client, Method, Server } from './shapes.js';

/** SDK 2.x with `openTelemetry: true` would give each call a second span and duration. Its other spans stay. */
export function muteBuiltInTracing(owner: Server | Client, hook: 'receive' | 'send', methods: readonly string[]): void {
  const builtIn = owner._instrumentation;
  const original = builtIn?.[hook] as Method | undefined;
  if (!builtIn || typeof original !== 'function' || isPatched(original)) return;
  const filtered = markPatched((...args: unknown[]): unknown => {
    const isOurs = methods.includes(fieldsOf(args[0]).method as string) && bindingOf(owner) !== undefined;
    return isOurs ? undefined : original.apply(builtIn, args);
  });
  owner._instrumentation = Object.create(builtIn, { [hook]: { value: filtered } }) as typeof builtIn;
}
