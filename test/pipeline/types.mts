// Uses every public type as a strict program would. types.test.js compiles it against dist/.
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { registerInstrumentations } from '@opentelemetry/instrumentation';
import { HttpInstrumentation } from '@opentelemetry/instrumentation-http';
import { BatchSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import {
  argsHash,
  McpInstrumentation,
  RedactingSpanProcessor,
  scrub,
  type AuthInfo,
  type Effect,
  type InstrumentOptions,
  type McpInstrumentationOptions,
  type RedactingSpanProcessorOptions,
  type RedactOptions,
} from 'mcp-spans';
import type * as Dimensional from 'mcp-spans/dimensional';
import { startTracing, type Tracing, type TracingOptions } from 'mcp-spans/pipeline';

const redact: RedactOptions = { fields: ['nickname'], patterns: [/EMP-\d+/] };
const effect: Effect = 'read';
const options: McpInstrumentationOptions = {
  redact,
  effects: { find: effect },
  callerId: (auth: AuthInfo) => auth.clientId,
};
const labels: InstrumentOptions = { connector: 'shop' };
const processorOptions: RedactingSpanProcessorOptions = { redact };
export const sameInDimensional: [
  Dimensional.McpInstrumentationOptions,
  Dimensional.InstrumentOptions,
  Dimensional.RedactingSpanProcessorOptions,
] = [options, labels, processorOptions];

const mcp = new McpInstrumentation(options);
export const server: { name: string } = mcp.instrument({ name: 'shop' }, labels);
export const results: unknown[] = [scrub({ a: 1 }), argsHash({ a: 1 })];

const exporter = new OTLPTraceExporter();
const spanProcessors = [new RedactingSpanProcessor(new BatchSpanProcessor({ exporter }), processorOptions)];
registerInstrumentations({ tracerProvider: new TracerProvider({ spanProcessors }), instrumentations: [mcp] });

const tracingOptions: TracingOptions = { instrumentations: [mcp, [new HttpInstrumentation()]], exporter };
const tracing: Tracing = startTracing(tracingOptions);
export const done: Promise<void>[] = [tracing.forceFlush(), tracing.shutdown()];

// @ts-expect-error An effect is one of a few words.
export const wrongEffect = new McpInstrumentation({ effects: { find: 'peek' } });
// @ts-expect-error A processor is no exporter.
export const wrongExporter = startTracing({ instrumentations: [mcp], exporter: spanProcessors[0]! });
