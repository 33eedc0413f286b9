import { isMainThread } from 'node:worker_threads';
import { BaseInstrumentation } from '../../instrumentation.js';
import { SpanRedactor } from '../../processor/span-redactor.js';
import { isNode } from '../../runtime.js';
import { warnOnce } from '../../telemetry/diagnostics.js';
import { settleOpenCalls } from '../../telemetry/open-calls.js';
import { ThreadCourier, type Courier } from '../delivery/courier.js';
import { ExitWatch } from './exit.js';
import { lendGlobals } from './globals.js';
import { logDiagnostics, sayScrapingFailed } from '../log.js';
import { openPipeline, type Pipeline, type PipelineOptions } from '../open.js';
import type { MetricsPort } from '../delivery/prometheus/port.js';
import { asksForScraping } from '../settings/scraping.js';
import { VariableReader } from '../settings/variables.js';
import { propagatorFrom } from './propagators.js';
import { borrowCourier, hasPipelineAbove, lendToWorkers } from './shared-courier.js';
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
  /** A launcher, such as npm, inherits the preload, and must leave the metrics port to the server that it starts. */
  speaksMcp = (): boolean => false;
  readonly #port: Promise<MetricsPort | undefined> | undefined;
  readonly #giveUpGlobals: () => void;
  readonly #enabled: InstrumentationLike[] = [];
  #stopping: Promise<void> | undefined;

  constructor(pipeline: Pipeline, opensPort: boolean) {
    this.pipeline = pipeline;
    logDiagnostics(process.env.OTEL_LOG_LEVEL);
    this.#giveUpGlobals = lendGlobals(pipeline.tracerProvider, propagatorFrom(process.env));
    this.exit = new ExitWatch(pipeline);
    if (!opensPort) return;
    this.#port = import('../delivery/prometheus/port.js')
      .then(({ openMetricsPort }) => openMetricsPort(process.env, () => this.speaksMcp()))
      .catch(sayScrapingFailed);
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
    (await this.#port)?.close();
  }
}

let latest: ProcessPipeline | undefined;

function joinOrStart(redactor: SpanRedactor, exporter: SpanExporterLike | undefined): ProcessPipeline | undefined {
  if (!latest?.isRunning) {
    const opensPort = asksForScraping(new VariableReader(process.env)) && !hasPipelineAbove();
    const pipeline = openPipeline(process.env, redactor, { exporter, courierFor, hasMetricsPort: true });
    return (latest = pipeline && new ProcessPipeline(pipeline, opensPort));
  }
  latest.pipeline.addRedactor(redactor);
  if (exporter) latest.pipeline.addExporter(exporter);
  return latest;
}

interface StartOptions {
  readonly exporter?: SpanExporterLike | undefined;
  /** Whether the program has turned out to be an MCP server or client. */
  readonly speaksMcp?: () => boolean;
}

/** A process has one pipeline: a second start, as under a preload, adds its instrumentations, rules and exporter. */
export function startPipeline(
  mcp: BaseInstrumentation,
  instrumentations: readonly InstrumentationLike[],
  { exporter, speaksMcp = () => true }: StartOptions = {},
): Tracing {
  // The processor removes what the instrumentation removes, from every span.
  const running = joinOrStart(new SpanRedactor(mcp.rules, mcp.bodySupport?.redactStructure), exporter);
  if (running && !running.speaksMcp()) running.speaksMcp = speaksMcp;
  if (running && exporter) running.exit.hasExporter = true;
  for (const instrumentation of instrumentations) running?.enable(instrumentation);
  return {
    forceFlush: async () => running?.pipeline.tracerProvider.forceFlush(),
    shutdown: async () => running?.shutdown(),
  };
}
