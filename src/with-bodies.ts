import { BaseInstrumentation } from './instrumentation.js';
import { captureBodies } from './methods/bodies.js';
import type { McpInstrumentationOptions } from './options.js';
import { scrubStructure } from './processor/scrub-structure.js';

/** One span for each MCP tool call, with dimensions, `args_hash`, scrubbed bodies and record ids. */
export class McpInstrumentation extends BaseInstrumentation {
  constructor(options?: McpInstrumentationOptions);
  /** @internal */
  constructor(options: McpInstrumentationOptions, variables: NodeJS.ProcessEnv);
  constructor(options: McpInstrumentationOptions = {}, variables?: NodeJS.ProcessEnv) {
    super(options, { capture: captureBodies, redactStructure: scrubStructure }, variables);
  }
}
