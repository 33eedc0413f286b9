import type { MeterProvider as ApiMeterProvider, TracerProvider as ApiTracerProvider } from '@opentelemetry/api';
import { BaseInstrumentation } from '../instrumentation.js';
import { SpanRedactor } from '../processor/span-redactor.js';
import { settleOpenCalls } from '../telemetry/open-calls.js';
import { flushAtExit } from './exit.js';
import { lendGlobals } from './globals.js';
import { openPipeline, type Pipeline } from './open.js';

/** Any OpenTelemetry instrumentation. */
export interface InstrumentationLike {
  setTracerProvider(provider: ApiTracerProvider): void;
  setMeterProvider(provider: ApiMeterProvider): void;
  getConfig(): { enabled?: boolean | undefined };
  enable(): void;
  disable(): void;
}

export interface Tracing {
  /** Settles open calls, delivers what waits and stops. Never rejects. Not needed before the process exits. */
  shutdown(): Promise<void>;
}

interface Running extends Tracing {
  add(instrumentations: readonly InstrumentationLike[], redactor?: SpanRedactor): void;
}

let running: Running | undefined;

function start(pipeline: Pipeline): Running {
  const giveUpGlobals = lendGlobals(pipeline.tracerProvider);
  const exit = flushAtExit(pipeline.delivery);
  const outlet = { roomForSpans: pipeline.roomForSpans, servingStdio: () => exit.servingStdio() };
  const enabled: InstrumentationLike[] = [];
  let stopping: Promise<void> | undefined;
  const stop = async (): Promise<void> => {
    running = undefined;
    settleOpenCalls('connection_closed');
    for (const instrumentation of enabled) instrumentation.disable();
    giveUpGlobals();
    await pipeline.shutdown();
    exit.stop();
  };
  return {
    add(instrumentations, redactor): void {
      if (redactor) pipeline.addRedactor(redactor);
      for (const instrumentation of instrumentations) {
        instrumentation.setTracerProvider(pipeline.tracerProvider);
        // Metrics pass no redactor, so only ours are exported.
        if (instrumentation instanceof BaseInstrumentation) {
          instrumentation.useOutlet(outlet);
          instrumentation.setMeterProvider(pipeline.meterProvider);
        }
        if (!instrumentation.getConfig().enabled) instrumentation.enable();
        enabled.push(instrumentation);
      }
    },
    shutdown: () => (stopping ??= stop()),
  };
}

/** @internal A process has one pipeline: a second start, as under a preload, adds its instrumentations and rules. */
export function startPipeline(instrumentations: readonly InstrumentationLike[], redactor: SpanRedactor): Tracing {
  const opened = running ? undefined : openPipeline(process.env, redactor);
  const current = (running ??= opened && start(opened));
  current?.add(instrumentations, opened ? undefined : redactor);
  return { shutdown: async () => current?.shutdown() };
}

/** @internal The processor removes what the instrumentation removes, from every span. */
export function redactorMatching({ rules, bodySupport }: BaseInstrumentation): SpanRedactor {
  return new SpanRedactor(rules, bodySupport?.redactStructure);
}
