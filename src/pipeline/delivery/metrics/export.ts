import type { Resource } from '@opentelemetry/resources';
import type { MetricData } from '@opentelemetry/sdk-metrics';
import { SCOPE_NAME } from '../../../telemetry/attributes.js';
import { guard } from '../../../telemetry/diagnostics.js';
import { VERSION } from '../../../version.js';
import type { Courier } from '../courier.js';
import { LaneEnd } from '../lane-end.js';
import { sayOnce } from '../../log.js';
import type { Notice } from '../thread/messages.js';
import type { IsWorthWaiting, Wait } from '../waits.js';
import type { CallMeter } from './meter.js';

/** A point with the longest names takes under 2 KB as JSON, so that a request stays under 1 MB. */
const POINTS_IN_A_REQUEST = 500;
const MOST_REQUESTS_WAITING = 32;
const SCOPE = { name: SCOPE_NAME, version: VERSION };

function inRequests(metrics: readonly MetricData[]): { metrics: MetricData[]; points: number }[] {
  const requests: { metrics: MetricData[]; points: number }[] = [];
  for (const metric of metrics) {
    for (let at = 0; at < metric.dataPoints.length; at += POINTS_IN_A_REQUEST) {
      const dataPoints = metric.dataPoints.slice(at, at + POINTS_IN_A_REQUEST);
      const fits = (requests.at(-1)?.points ?? Infinity) + dataPoints.length <= POINTS_IN_A_REQUEST;
      if (!fits) requests.push({ metrics: [], points: 0 });
      const request = requests.at(-1)!;
      request.metrics.push({ ...metric, dataPoints } as MetricData);
      request.points += dataPoints.length;
    }
  }
  return requests;
}

/** Sends the meter's readings at an interval, and when asked. */
export class MetricExport {
  readonly #meter: CallMeter;
  readonly #resource: () => Resource;
  readonly #lane: LaneEnd;
  readonly #origin: string;
  readonly #timer: NodeJS.Timeout;

  constructor(courier: Courier, meter: CallMeter, resource: () => Resource, intervalMs: number) {
    this.#meter = meter;
    this.#resource = resource;
    this.#lane = new LaneEnd(courier, 'metrics');
    this.#origin = new URL(courier.setup.targets.metrics!.url).origin;
    this.#timer = setInterval(() => this.#isStuck || this.#send(), intervalMs).unref();
  }

  /** Nothing is lost by not reading the meter meanwhile: the next reading holds it all, even as a delta. */
  get #isStuck(): boolean {
    const isFailing = this.#lane.count('isFailing') === 1;
    return this.#lane.count('waiting') >= (isFailing ? 1 : MOST_REQUESTS_WAITING);
  }

  get isIdle(): boolean {
    return this.#lane.count('waiting') === 0;
  }

  flush(wait: Wait): IsWorthWaiting {
    if (wait.isLast || !this.#isStuck) this.#send();
    return this.#lane.flush(wait);
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  hear({ verdict, cause, lost }: Notice): void {
    // A receiver's words may differ each time.
    const [kind, words] = cause.split(/: (.*)/);
    const advice = kind === 'HTTP 404' ? '; if it takes only traces, set OTEL_METRICS_EXPORTER=none' : '';
    if (verdict !== 'taken') sayOnce(`cannot export metrics to ${this.#origin} (${kind})${advice}`, words);
    else if (lost === 0) sayOnce(`${this.#origin} took all metrics, with a warning`, cause);
    else sayOnce(`${this.#origin} rejected some metrics`, `${lost} data points; ${cause}`);
  }

  #send(): void {
    guard('collecting metrics', () => {
      const resource = { attributes: this.#resource().attributes } as Resource;
      for (const { metrics, points } of inRequests(this.#meter.collect())) {
        const request = { resource, scopeMetrics: [{ scope: SCOPE, metrics }] };
        this.#lane.post({ lane: 'metrics', metrics: request, points }, 1, points);
      }
    });
  }
}
