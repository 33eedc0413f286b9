import type { McpInstrumentationOptions } from '../options.js';

/** All that tracing needs to start, in whichever thread. */
export interface TracingSetup {
  readonly variables: NodeJS.ProcessEnv;
  readonly options: McpInstrumentationOptions;
  readonly dimensional: boolean;
  readonly propagate: boolean;
  /** For a wrapped server that ends without having said its name. */
  readonly program?: string;
  /** Absent on stdio. */
  readonly serverOrigin?: string;
}
