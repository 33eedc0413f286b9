import type { McpInstrumentationOptions } from '../options.js';

export type WaitUntil = (promise: Promise<unknown>) => unknown;

export interface ServerlessOptions extends McpInstrumentationOptions {
  /** The `OTEL_` and `MCP_SPANS_` variables: a Worker's `env`. Default: `process.env`. */
  readonly env?: object | undefined;
  /** The host's way to keep running after the response. It is called inside the request that it is to wait for. */
  readonly waitUntil: WaitUntil;
}
