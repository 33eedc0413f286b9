import { JsonMetricsSerializer, ProtobufMetricsSerializer } from '@opentelemetry/otlp-transformer';
import { MetricReader } from '@opentelemetry/sdk-metrics';
import { warnOnce } from '../telemetry/diagnostics.js';
import type { Courier, Lane } from './courier.js';
import type { Endpoint } from './environment.js';

const MOST_WAITING = 4;

/** Metrics are cumulative, so a failed export is not retried: the next one holds it all. */
export class MetricExport extends MetricReader {
  readonly #lane: Lane;
  readonly #serializer: typeof JsonMetricsSerializer;
  readonly #timer: NodeJS.Timeout;

  constructor(courier: Courier, endpoint: Endpoint, intervalMs: number) {
    super();
    this.#serializer = endpoint.protocol === 'http/json' ? JsonMetricsSerializer : ProtobufMetricsSerializer;
    this.#lane = courier.addLane(endpoint, false, ({ failure }) => {
      if (!failure) return;
      const advice = failure === 'HTTP 404' ? '; if it takes only traces, set OTEL_METRICS_EXPORTER=none' : '';
      warnOnce(`cannot export metrics to ${new URL(endpoint.url).origin} (${failure})${advice}`);
    });
    this.#timer = setInterval(() => void this.send(), intervalMs).unref();
  }

  async send(): Promise<void> {
    try {
      const { resourceMetrics } = await this.collect();
      if (resourceMetrics.scopeMetrics.length === 0 || this.#lane.count('parcels') >= MOST_WAITING) return;
      const body = this.#serializer.serializeRequest(resourceMetrics);
      if (body) this.#lane.post(body, 0);
    } catch {
      warnOnce('collecting metrics failed');
    }
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  protected onForceFlush(): Promise<void> {
    return this.send();
  }

  protected onShutdown(): Promise<void> {
    return Promise.resolve(this.stop());
  }
}
