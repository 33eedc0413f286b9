import { useModuleHooks } from './instrumentation.js';
import {
  BaseRedactingProcessor,
  redactorFor,
  type RedactingSpanProcessorOptions,
} from './processor/redacting-processor.js';
import type { SpanProcessorLike } from './processor/span-shapes.js';
import { hookSdks } from './taps/sdk/loading/hook-sdks.js';

export { McpInstrumentation } from './instrumentation.js';
export type { Effect } from './methods/effect.js';
export type { AuthInfo, InstrumentOptions, McpInstrumentationOptions } from './options.js';
export { argsHash } from './privacy/hash.js';
export type { RedactOptions } from './privacy/redaction.js';
export type { RedactingSpanProcessorOptions } from './processor/redacting-processor.js';

useModuleHooks(hookSdks);

/** Applies the rules to every span, strips bodies that other code set, and hands the processor that it wraps a copy. */
export class RedactingSpanProcessor extends BaseRedactingProcessor {
  constructor(next: SpanProcessorLike, options: RedactingSpanProcessorOptions = {}) {
    super(next, redactorFor(options));
  }
}
