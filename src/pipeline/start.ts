import { randomUUID } from 'node:crypto';
import type { MeterProvider as ApiMeterProvider, TracerProvider as ApiTracerProvider } from '@opentelemetry/api';
import { defaultResource, resourceFromAttributes } from '@opentelemetry/resources';
import { MeterProvider } from '@opentelemetry/sdk-metrics';
import { AlwaysOnSampler, TracerProvider } from '@opentelemetry/sdk-trace';
import { BaseInstrumentation } from '../instrumentation.js';
import { BaseRedactingProcessor } from '../processor/redacting-processor.js';
import { SpanRedactor } from '../processor/span-redactor.js';
import type { EndedSpan } from '../processor/span-shapes.js';
import { dropCounter } from '../telemetry/dropped-spans.js';
import { settleOpenCalls } from '../telemetry/open-calls.js';
import { Delivery } from './delivery.js';
import { isDisabled, readEnvironment } from './environment.js';
import { flushAtExit } from './exit.js';
import { lendGlobals } from './globals.js';
import { startLogging } from './log.js';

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

/** While a receiver keeps answering; one that does not is given up much sooner. */
const SHUTDOWN_WITHIN_MS = 30_000;
const LAST_METRICS_WITHIN_MS = 400;

interface Pipeline extends Tracing {
  add(instrumentations: readonly InstrumentationLike[], redactor: SpanRedactor): void;
}

let running: Pipeline | undefined;

function start(resourceRedactor: SpanRedactor): Pipeline {
  const environment = readEnvironment();
  const described = resourceFromAttributes({
    // The default name holds the path of the Node binary, which often holds a user's name.
    'service.name': 'unknown_service:node',
    // Without it, the counters of two replicas would be one series.
    'service.instance.id': randomUUID(),
    ...environment.resource,
  });
  const redacted = resourceRedactor.resource(defaultResource().merge(described)).attributes;
  const resource = resourceFromAttributes(redacted as Record<string, string>);
  const countDrops = dropCounter((): ApiMeterProvider | undefined => meterProvider);
  const delivery = new Delivery(environment, countDrops);
  const redactors: SpanRedactor[] = [];
  const inTurn = { redact: (span: EndedSpan) => redactors.reduce((copy, redactor) => redactor.redact(copy), span) };
  const spanProcessors = [new BaseRedactingProcessor(delivery.spans, inTurn, countDrops)];
  // A caller must not be able to switch off the record of its own calls.
  const provider = new TracerProvider({ resource, spanProcessors, sampler: new AlwaysOnSampler() });
  const meterProvider = delivery.metrics && new MeterProvider({ resource, readers: [delivery.metrics] });
  const giveUpGlobals = lendGlobals(provider);
  const exit = flushAtExit(delivery);
  const outlet = { roomForSpans: delivery.spans.gate, servingStdio: () => exit.servingStdio() };

  const enabled: InstrumentationLike[] = [];
  let stopping: Promise<void> | undefined;
  const stop = async (): Promise<void> => {
    running = undefined;
    settleOpenCalls('connection_closed');
    for (const instrumentation of enabled) instrumentation.disable();
    giveUpGlobals();
    await delivery.drain(SHUTDOWN_WITHIN_MS);
    // Metrics go last, so that they count the spans that were lost.
    delivery.spans.close();
    await delivery.send();
    await delivery.drain(LAST_METRICS_WITHIN_MS);
    exit.stop();
    delivery.close();
  };
  return {
    add(instrumentations, redactor): void {
      redactors.push(redactor);
      for (const instrumentation of instrumentations) {
        instrumentation.setTracerProvider(provider);
        if (instrumentation instanceof BaseInstrumentation) instrumentation.useOutlet(outlet);
        // Metrics pass no redactor, so only ours are exported.
        if (meterProvider && instrumentation instanceof BaseInstrumentation) {
          instrumentation.setMeterProvider(meterProvider);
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
  startLogging(process.env.OTEL_LOG_LEVEL);
  if (isDisabled()) return { shutdown: () => Promise.resolve() };
  const pipeline = (running ??= start(redactor));
  pipeline.add(instrumentations, redactor);
  return { shutdown: () => pipeline.shutdown() };
}

/** @internal The processor removes what the instrumentation removes, from every span. */
export function redactorMatching({ rules, bodySupport }: BaseInstrumentation): SpanRedactor {
  return new SpanRedactor(rules, bodySupport?.redactStructure);
}
