import { randomUUID } from 'node:crypto';
import { optionsFromConfigFile } from './config-file.js';
import { McpInstrumentation as DimensionalInstrumentation } from './dimensional.js';
import type { BaseInstrumentation } from './instrumentation.js';
import type { McpInstrumentationOptions } from './options.js';
import { startLogging } from './pipeline/log.js';
import { startPipeline } from './pipeline/host/start.js';
import { noticeUnhookedMcp } from './taps/sdk/loading/unhooked-notice.js';
import { progress } from './taps/sdk/progress.js';
import { warnOnce } from './telemetry/diagnostics.js';

type InstrumentationClass = new (options: McpInstrumentationOptions) => BaseInstrumentation;

const causeOf = (error: unknown): string => (error as Error).message.replace(/^mcp-spans: /, '');

function construct(Instrumentation: InstrumentationClass, options: McpInstrumentationOptions): BaseInstrumentation {
  try {
    return new Instrumentation(options);
  } catch (error) {
    // An option wins over MCP_SPANS_METHODS. If this throws too, the options are at fault.
    const withoutVariable = new Instrumentation({ methods: [], ...options });
    warnOnce(`${causeOf(error)}; going on without it`);
    return withoutVariable;
  }
}

/** A preload is a guest in someone else's program, so a bad setting is reported and never thrown. */
function configured(Instrumentation: InstrumentationClass): BaseInstrumentation {
  const path = process.env.MCP_SPANS_CONFIG?.trim();
  try {
    return construct(Instrumentation, path ? optionsFromConfigFile(path) : {});
  } catch (error) {
    // The file may have asked to remove more than the rules do, and may have held the key.
    warnOnce(`${causeOf(error)}; no arguments or results are kept`);
    return construct(DimensionalInstrumentation, { hashKey: process.env.MCP_SPANS_HASH_KEY || randomUUID() });
  }
}

export function preload(Instrumentation: InstrumentationClass): void {
  startLogging(process.env.OTEL_LOG_LEVEL);
  const instrumentation = configured(Instrumentation);
  instrumentation.isPreloaded = true;
  startPipeline(instrumentation, [instrumentation], {
    speaksMcp: () => progress.hasHookedSdk || progress.wasGivenObject,
  });
  if (instrumentation.getConfig().enabled) noticeUnhookedMcp(progress);
}
