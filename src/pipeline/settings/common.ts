import type { VariableReader, Variables } from './variables.js';

// What is read alike on every host.

/** Moot where a signal is not sent, or a signal's own variable wins. */
const EXPORT_OPTION =
  /^OTEL_EXPORTER_OTLP_(?:TRACES_|METRICS_)?(?:ENDPOINT|PROTOCOL|HEADERS|COMPRESSION|TIMEOUT|(?:CLIENT_)?CERTIFICATE|CLIENT_KEY)$/;
/** These speak to instrumentations, or to the SDK of a program in another language. */
const FOR_OTHERS = /^OTEL_(?:SEMCONV|INSTRUMENTATION|PYTHON|JAVA|JAVAAGENT|DOTNET|GO|PHP|RUBY|DENO)(?:_|$)/;
/** Settings that ask for what is so anyway. */
const ALREADY_SO: Variables = {
  OTEL_TRACES_SAMPLER: 'always_on',
  OTEL_LOGS_EXPORTER: 'none',
  OTEL_NODE_RESOURCE_DETECTORS: 'none',
  OTEL_METRICS_EXEMPLAR_FILTER: 'always_off',
};

/** Whether a variable that is set may go unread without a word. */
export function isMoot(variables: VariableReader, name: string): boolean {
  return EXPORT_OPTION.test(name) || FOR_OTHERS.test(name) || variables.text(name)?.toLowerCase() === ALREADY_SO[name];
}

export function readResource(variables: VariableReader): Record<string, string> {
  const serviceName = variables.text('OTEL_SERVICE_NAME');
  return { ...variables.pairs('OTEL_RESOURCE_ATTRIBUTES'), ...(serviceName && { 'service.name': serviceName }) };
}
