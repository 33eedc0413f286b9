import { McpInstrumentation } from '../instrumentation.js';
import type { ServerlessOptions } from './options.js';
import { startServerless } from './start.js';

export type { McpInstrumentation, ServerlessOptions };

/** An instrumentation whose spans, with dimensions and `args_hash` only, are sent under `waitUntil`. Call it once, at module scope. */
export function traceServerless(options: ServerlessOptions): McpInstrumentation {
  return startServerless(McpInstrumentation, options);
}
