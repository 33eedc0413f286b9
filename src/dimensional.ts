import { BaseInstrumentation } from './instrumentation.js';
import type { McpInstrumentationOptions } from './options.js';
import {
  BaseRedactingProcessor,
  redactorFor,
  type RedactingSpanProcessorOptions,
} from './processor/redacting-processor.js';
import type { SpanProcessorLike } from './processor/span-shapes.js';

export type { Effect } from './methods/effect.js';
export type { AuthInfo, InstrumentOptions, McpInstrumentationOptions } from './options.js';
export { argsHash } from './privacy/hash.js';
export type { RedactOptions } from './privacy/redaction.js';
export type { RedactingSpanProcessorOptions } from './processor/redacting-processor.js';

/** One span for each MCP tool call, with dimensions and `args_hash` only. */
export class McpInstrumentation extends BaseInstrumentation {
  constructor(options: McpInstrumentationOptions = {}) {
    super(options, undefined);
  }
}

/** Applies the rules to every span, strips bodies that other code set, and hands the processor that it wraps a copy. */
export class RedactingSpanProcessor extends BaseRedactingProcessor {
  constructor(next: SpanProcessorLike, options: RedactingSpanProcessorOptions = {}) {
    super(next, redactorFor(options));
  }
}
