import { isMainThread } from 'node:worker_threads';
import { BaseInstrumentation } from '../../instrumentation.js';
import { SpanRedactor } from '../../processor/span-redactor.js';
import { isNode } from '../../runtime.js';
import { warnOnce } from '../../telemetry/diagnostics.js';
import { settleOpenCalls } from '../../telemetry/open-calls.js';
import { ThreadCourier, type Courier } from '../delivery/courier.js';
import { ExitWatch } from './exit.js';
import { lendGlobals } from './globals.js';
import { logDiagnostics } from '../log.js';
import { openPipeline, type Pipeline, type PipelineOptions } from '../open.js';
import { propagatorFrom } from './propagators.js';
import { borrowCourier, lendToWorkers } from './shared-courier.js';
import type { InstrumentationLike, SpanExporterLike, Tracing } from '../tracing.js';

const ALONE_IN_A_WORKER =
  'this worker thread exports on its own, so terminating it loses the spans that wait. Await forceFlush() first, or start tracing in the main thread too';

const courierFor: PipelineOptions['courierFor'] = (targets, hear) => {
  const onStart = isMainThread ? undefined : (): void => warnOnce(ALONE_IN_A_WORKER);
  const own = (): Courier => new ThreadCourier(targets, hear, { onStart });
  return isNode ? (borrowCourier(targets) ?? lendToWorkers(own())) : own();
};

/** A pipeline that holds the process's globals and watches its exit. */
class ProcessPipeline {
  readonly pipeline: Pipeline;
  readonly exit: ExitWatch;
  readonly #giveUpGlobals: () => void;
  readonly #enabled: InstrumentationLike[] = [];
  #stopping: Promise<void> | undefined;

  constructor(pipeline: Pipeline) {
    this.pipeline = pipeline;
    logDiagnostics(process.env.OTEL_LOG_LEVEL);
    this.#giveUpGlobals = lendGlobals(pipeline.tracerProvider, propagatorFrom(process.env));
    this.exit = new ExitWatch(pipeline);
  }

  get isRunning(): boolean {
    return this.#stopping === undefined;
  }

  enable(instrumentation: InstrumentationLike): void {
    const { tracerProvider, meterProvider, roomForSpans } = this.pipeline;
    instrumentation.setTracerProvider(tracerProvider);
    // Metrics pass no redactor, so only ours are exported.
    if (instrumentation instanceof BaseInstrumentation) {
      instrumentation.useOutlet({ roomForSpans, servingStdio: () => this.exit.servingStdio() });
      instrumentation.setMeterProvider(meterProvider);
    }
    if (!instrumentation.getConfig().enabled) instrumentation.enable();
    this.#enabled.push(instrumentation);
  }

  shutdown(): Promise<void> {
    return (this.#stopping ??= this.#stop());
  }

  async #stop(): Promise<void> {
    settleOpenCalls('connection_closed');
    for (const instrumentation of this.#enabled) instrumentation.disable();
    this.#giveUpGlobals();
    await this.pipeline.shutdown();
    this.exit.stop();
  }
}

let latest: ProcessPipeline | undefined;

function joinOrStart(redactor: SpanRedactor, exporter: SpanExporterLike | undefined): ProcessPipeline | undefined {
  if (!latest?.isRunning) {
    const pipeline = openPipeline(process.env, redactor, { exporter, courierFor });
    return (latest = pipeline && new ProcessPipeline(pipeline));
  }
  latest.pipeline.addRedactor(redactor);
  if (exporter) latest.pipeline.addExporter(exporter);
  return latest;
}

/** A process has one pipeline: a second start, as under a preload, adds its instrumentations, rules and exporter. */
export function startPipeline(
  mcp: BaseInstrumentation,
  instrumentations: readonly InstrumentationLike[],
  exporter?: SpanExporterLike,
): Tracing {
  // The processor removes what the instrumentation removes, from every span.
  const running = joinOrStart(new SpanRedactor(mcp.rules, mcp.bodySupport?.redactStructure), exporter);
  if (running && exporter) running.exit.hasExporter = true;
  for (const instrumentation of instrumentations) running?.enable(instrumentation);
  return {
    forceFlush: async () => running?.pipeline.tracerProvider.forceFlush(),
    shutdown: async () => running?.shutdown(),
  };
}
