import { metrics, trace, type MeterProvider, type Tracer, type TracerProvider } from '@opentelemetry/api';
import type { CallRecord } from '../methods/record.js';
import { RetryJudge } from '../methods/retries.js';
import { TaskLedger } from '../methods/task-ledger.js';
import { VERSION } from '../version.js';
import { SCOPE_NAME } from './attributes.js';
import { Handshakes } from './handshakes.js';
import { metricsFor, type Metrics } from './metrics.js';
import type { Outlet } from './outlet.js';
import type { Settings } from './settings.js';

/** What the calls of one instrumentation share: its settings, its providers and its memory of earlier calls. */
export class Recorder {
  isOn = true;
  tracer: Tracer = trace.getTracer(SCOPE_NAME, VERSION);
  /** Absent where the global one is to be used. */
  meterProvider: MeterProvider | undefined;
  outlet: Outlet | undefined;
  readonly retries = new RetryJudge();
  readonly handshakes = new Handshakes();
  readonly tasks = { server: new TaskLedger(), client: new TaskLedger() };

  constructor(readonly settings: Settings) {}

  useTracerProvider(provider: TracerProvider): void {
    this.tracer = provider.getTracer(SCOPE_NAME, VERSION);
  }

  useMeterProvider(provider: MeterProvider): void {
    // Registration passes the global provider, which is a no-op for good if the real one is set later.
    this.meterProvider = metricsFor(provider).isNoop ? undefined : provider;
  }

  get metrics(): Metrics {
    return metricsFor(this.meterProvider ?? metrics.getMeterProvider());
  }
}

/** Which instrumentation records a connection's requests, and under which labels. */
export interface Binding {
  readonly recorder: Recorder;
  readonly labels: Pick<CallRecord, 'connector' | 'profile'>;
}
