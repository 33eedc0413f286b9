import type { MetricsPort } from '../delivery/prometheus/port.js';

/** The port of `proxy`, for its main thread, which otherwise loads nothing of the pipeline. */
export async function metricsPortFor(variables: NodeJS.ProcessEnv): Promise<MetricsPort | undefined> {
  if (!/prometheus/i.test(variables.OTEL_METRICS_EXPORTER ?? '')) return undefined;
  return (await import('../delivery/prometheus/port.js')).openMetricsPort(variables, () => true);
}
