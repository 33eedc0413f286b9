import { metrics, trace, type MeterProvider, type Span, type Tracer, type TracerProvider } from '@opentelemetry/api';
import type { Side } from '../methods/answers/answer.js';
import type { Effect } from '../methods/effect.js';
import type { BodyCapture, CallRecord } from '../methods/record.js';
import { RetryJudge } from '../methods/retries.js';
import type { ArgsHasher } from '../privacy/hash.js';
import type { Redaction } from '../privacy/redaction.js';
import { VERSION } from '../version.js';
import { SCOPE_NAME } from './attributes.js';
import { guard } from './diagnostics.js';
import { callMetricsFor, type CallMetrics } from './metrics.js';
import type { Outlet } from './outlet.js';
import { endSpan } from './span-writer.js';

export interface Settings {
  readonly rules: Redaction;
  readonly hasher: ArgsHasher;
  readonly bodies: BodyCapture | undefined;
  readonly callerId: ((authInfo: never) => unknown) | undefined;
  readonly effects: ReadonlyMap<string, Effect>;
  readonly errorReference: boolean;
}

/** What the calls of one instrumentation share: its settings, its providers and its memory of earlier calls. */
export class Recorder {
  isOn = true;
  tracer: Tracer = trace.getTracer(SCOPE_NAME, VERSION);
  readonly retries = new RetryJudge();
  outlet: Outlet | undefined;
  #meterProvider: MeterProvider | undefined;

  constructor(readonly settings: Settings) {}

  useTracerProvider(provider: TracerProvider): void {
    this.tracer = provider.getTracer(SCOPE_NAME, VERSION);
  }

  useMeterProvider(provider: MeterProvider): void {
    // Registration passes the global provider, which is a no-op for good if the real one is set later.
    this.#meterProvider = callMetricsFor(provider).isNoop ? undefined : provider;
  }

  get metrics(): CallMetrics {
    return callMetricsFor(this.#meterProvider ?? metrics.getMeterProvider());
  }

  finish(side: Side, span: Span, record: CallRecord, startMs: number, endMs: number): void {
    guard('ending a span', () =>
      endSpan(span, Math.max(startMs, endMs), {
        record,
        rules: this.settings.rules,
        meterProvider: this.#meterProvider,
      }),
    );
    guard('recording metrics', () => this.metrics.record(side, record, Math.max(0, endMs - startMs)));
  }
}
