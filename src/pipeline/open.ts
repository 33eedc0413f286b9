import { randomUUID } from 'node:crypto';
import type { MeterProvider, TracerProvider } from '@opentelemetry/api';
import { defaultResource, resourceFromAttributes, type Resource } from '@opentelemetry/resources';
import { redactedCopyOf } from '../processor/redacting-processor.js';
import type { SpanRedactor } from '../processor/span-redactor.js';
import type { EndedSpan, ResourceLike } from '../processor/span-shapes.js';
import { warnOnce } from '../telemetry/diagnostics.js';
import { dropCounter } from '../telemetry/dropped-spans.js';
import { plainTracerProvider, type IdGenerator } from '../tracer/provider.js';
import { ThreadCourier } from './delivery/courier.js';
import { Delivery, type DeliverySetup } from './delivery/delivery.js';
import { sayScrapingFailed, startLogging } from './log.js';
import { CallMeter } from './delivery/metrics/meter.js';
import { providerOf } from './delivery/metrics/providers.js';
import { keepTidy } from './delivery/folder/retention.js';
import { isDisabled, readEnvironment } from './settings/environment.js';
import type { Variables } from './settings/variables.js';
import type { SpanExporterLike } from './tracing.js';
import { WAITS, type Wait } from './delivery/waits.js';

/** Providers whose spans and metrics are redacted and delivered. None of its promises ever rejects. */
export interface Pipeline {
  readonly tracerProvider: TracerProvider & { forceFlush(): Promise<void> };
  /** For our own metrics, which need no redactor. It does nothing where they are not exported. */
  readonly meterProvider: MeterProvider;
  /** Names the service for all that is not yet sent, unless it has a name. */
  nameService(name: string): void;
  /** Spans pass these rules too from now on. */
  addRedactor(redactor: SpanRedactor): void;
  addExporter(exporter: SpanExporterLike): void;
  /** As `Outlet.roomForSpans`. */
  readonly roomForSpans: () => Promise<void> | undefined;
  /** Sends the spans at hand, without waiting for them to arrive. */
  send(): void;
  /** Delivers what waits and stops. It blocks the thread for about a second at most, as nothing else can wait at exit. */
  closeNow(): void;
  /** Delivers what waits, by default for as long as the receiver keeps answering, and stops. */
  shutdown(wait?: Wait): Promise<void>;
}

export interface PipelineOptions {
  /** Takes the place of OTLP for spans. */
  readonly exporter?: SpanExporterLike | undefined;
  /** By default, the pipeline has an export thread to itself. */
  readonly courierFor?: DeliverySetup['courierFor'];
  readonly idGenerator?: IdGenerator | undefined;
  /** Some thread of the process serves `/metrics`, if the variables ask for that. */
  readonly hasMetricsPort?: boolean;
}

const NO_PORT =
  'no /metrics is served for a wrapped server, which inherits OTEL_METRICS_EXPORTER and may want the port itself. Send the metrics by otlp';

/** Returns a function that ends it. */
function offerToScrapes(meter: CallMeter, resource: () => Resource): () => void {
  const offered = import('./delivery/prometheus/readings.js')
    .then(({ offerReadings }) => offerReadings(() => ({ resource: resource().attributes, metrics: meter.collect() })))
    .catch(sayScrapingFailed);
  return () => void offered.then((withdraw) => withdraw?.());
}

/** Leaves OpenTelemetry's globals, signals and exit alone. Gives nothing if the variables turn telemetry off. */
export function openPipeline(
  variables: Variables,
  redactor: SpanRedactor,
  options: PipelineOptions = {},
): Pipeline | undefined {
  const { exporter, idGenerator, courierFor = (targets, hear) => new ThreadCourier(targets, hear) } = options;
  startLogging(variables.OTEL_LOG_LEVEL);
  if (isDisabled(variables)) return undefined;
  const environment = readEnvironment(variables, exporter !== undefined);
  const redactors = [redactor];
  const described = { ...environment.resource };
  const defaults = {
    ...defaultResource().attributes,
    // The default name holds the path of the Node binary, which often holds a user's name.
    'service.name': 'unknown_service:node',
    // Without it, the counters of two replicas would be one series.
    'service.instance.id': randomUUID(),
  };
  let redacted: Resource | undefined;
  const redactResource = (): Resource => {
    const raw: ResourceLike = { attributes: { ...defaults, ...described } };
    const { attributes } = redactors.reduce((copy, next) => next.resource(copy), raw);
    return resourceFromAttributes(attributes as Resource['attributes']);
  };

  const meter = new CallMeter(environment.temporality);
  if (environment.isScraped && !options.hasMetricsPort) warnOnce(NO_PORT);
  const scraped = environment.isScraped && options.hasMetricsPort ? new CallMeter('cumulative') : undefined;
  const meterProvider = providerOf(environment.metrics && meter, scraped);
  const countDrops = dropCounter(() => meterProvider);
  const resource = (): Resource => (redacted ??= redactResource());
  const delivery = new Delivery({ environment, meter, resource, countDrops, courierFor });
  if (exporter) delivery.addExporter(exporter);
  const stopTidying = environment.store && keepTidy(environment.store);
  const stopOffering = scraped && offerToScrapes(scraped, resource);

  const inTurn = { redact: (span: EndedSpan) => redactors.reduce((copy, next) => next.redact(copy), span) };
  let openSpans = 0;
  const onEnd = (span: EndedSpan): void => {
    openSpans -= 1;
    const copy = redactedCopyOf(span, inTurn);
    if (copy) delivery.add(copy, openSpans === 0);
    else countDrops('redaction_failed', 1);
  };
  const provider = plainTracerProvider({ onStart: () => (openSpans += 1), onEnd }, idGenerator);
  return {
    tracerProvider: { ...provider, forceFlush: () => delivery.flush() },
    meterProvider,
    nameService(name): void {
      described['service.name'] ??= name;
      redacted = undefined;
    },
    addRedactor(next): void {
      redactors.push(next);
      redacted = undefined;
    },
    addExporter: (next) => delivery.addExporter(next),
    roomForSpans: () => delivery.roomForSpans(),
    send: () => delivery.send(),
    closeNow: () => delivery.closeNow(),
    shutdown(wait = WAITS.shutdown): Promise<void> {
      stopTidying?.();
      stopOffering?.();
      return delivery.close(wait);
    },
  };
}
