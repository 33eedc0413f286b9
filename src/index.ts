import { captureBodies } from './methods/bodies.js';
import { BaseInstrumentation } from './instrumentation.js';
import type { McpInstrumentationOptions } from './options.js';
import {
  BaseRedactingProcessor,
  redactorFor,
  type RedactingSpanProcessorOptions,
} from './processor/redacting-processor.js';
import { scrubStructure } from './processor/scrub-structure.js';
import type { SpanProcessorLike } from './processor/span-shapes.js';

export type { Effect } from './methods/effect.js';
export type { AuthInfo, InstrumentOptions, McpInstrumentationOptions } from './options.js';
export { argsHash } from './privacy/hash.js';
export type { RedactOptions } from './privacy/redaction.js';
export type { RedactingSpanProcessorOptions } from './processor/redacting-processor.js';
export { scrub } from './privacy/scrub.js';

/** One span for each MCP tool call, with dimensions, `args_hash`, scrubbed bodies and record ids. */
export class McpInstrumentation extends BaseInstrumentation {
  constructor(options: McpInstrumentationOptions = {}) {
    super(options, { capture: captureBodies, redactStructure: scrubStructure });
  }
}

/** Applies the rules to every span, whoever made it, and hands the processor that it wraps a copy. */
export class RedactingSpanProcessor extends BaseRedactingProcessor {
  constructor(next: SpanProcessorLike, options: RedactingSpanProcessorOptions = {}) {
    super(next, redactorFor(options, scrubStructure));
  }
}
