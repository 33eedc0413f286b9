import { traceServerless, type McpInstrumentation } from 'mcp-spans/serverless';
import { traceServerless as traceDimensions, type ServerlessOptions } from 'mcp-spans/serverless/dimensional';

// As a Worker's types declare them: an interface with bindings, and no types of Node's.
interface Env {
  readonly OTEL_EXPORTER_OTLP_ENDPOINT: string;
  readonly ORDERS: { get(key: string): Promise<string> };
}
declare const env: Env;
declare function waitUntil(promise: Promise<unknown>): void;

const options: ServerlessOptions = { env, waitUntil, methods: 'all' };
export const both: McpInstrumentation[] = [traceServerless(options), traceDimensions(options)];
