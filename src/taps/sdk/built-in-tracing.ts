import type { Side } from '../../answers/answer.js';
import { fieldsOf } from '../../methods/fields.js';
import { isPatched, markPatched } from './patch.js';
import type { Method, Peer } from './shapes.js';

const HOOKS = { receive: 'server', send: 'client' } as const;

/** SDK 2.x with `openTelemetry: true` would give each request that we trace a second span and duration. The rest stay. */
export function muteBuiltInTracing(peer: Peer, isOurs: (method: unknown, side: Side) => boolean): void {
  for (const [hook, side] of Object.entries(HOOKS)) {
    const builtIn = peer._instrumentation;
    const original = builtIn?.[hook] as Method | undefined;
    if (!builtIn || typeof original !== 'function' || isPatched(original)) continue;
    const filtered = markPatched((...args: unknown[]): unknown =>
      isOurs(fieldsOf(args[0]).method, side) ? undefined : original.apply(builtIn, args),
    );
    peer._instrumentation = Object.create(builtIn, { [hook]: { value: filtered } }) as typeof builtIn;
  }
}
