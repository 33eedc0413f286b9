// A set-up file of a program that has OpenTelemetry of its own.
const { OTLPTraceExporter } = require('@opentelemetry/exporter-trace-otlp-http');
const { NodeSDK } = require('@opentelemetry/sdk-node');
const { SimpleSpanProcessor } = require('@opentelemetry/sdk-trace-base');
const { McpInstrumentation, RedactingSpanProcessor } = require('mcp-spans');

const exporter = new OTLPTraceExporter({ url: `${process.env.OWN_ENDPOINT}/v1/traces` });
new NodeSDK({
  autoDetectResources: false,
  metricReaders: [],
  logRecordProcessors: [],
  spanProcessors: [new RedactingSpanProcessor(new SimpleSpanProcessor(exporter))],
  instrumentations: process.env.OWN_INSTRUMENTATION ? [new McpInstrumentation()] : [],
}).start();
