import { McpInstrumentation } from '../with-bodies.js';
import type { ServerlessOptions } from './options.js';
import { startServerless } from './start.js';

export type { McpInstrumentation, ServerlessOptions };

/** An instrumentation whose spans, with scrubbed bodies, are sent under `waitUntil`. Call it once, at module scope. */
export function traceServerless(options: ServerlessOptions): McpInstrumentation {
  return startServerless(McpInstrumentation, options);
}
