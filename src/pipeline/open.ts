import { randomUUID } from 'node:crypto';
import { createNoopMeter, type MeterProvider, type TracerProvider } from '@opentelemetry/api';
import { defaultResource, resourceFromAttributes } from '@opentelemetry/resources';
import { MeterProvider as SdkMeterProvider } from '@opentelemetry/sdk-metrics';
import { AlwaysOnSampler, TracerProvider as SdkTracerProvider } from '@opentelemetry/sdk-trace';
import { BaseRedactingProcessor } from '../processor/redacting-processor.js';
import type { SpanRedactor } from '../processor/span-redactor.js';
import type { EndedSpan } from '../processor/span-shapes.js';
import { dropCounter } from '../telemetry/dropped-spans.js';
import { Delivery } from './delivery.js';
import { isDisabled, readEnvironment, type Variables } from './environment.js';
import { startLogging } from './log.js';

const SHUTDOWN_WITHIN_MS = 30_000;
const LAST_METRICS_WITHIN_MS = 400;

/** Providers whose spans and metrics are redacted and delivered. */
export interface Pipeline {
  readonly tracerProvider: TracerProvider;
  /** Does nothing where metrics are not exported. */
  readonly meterProvider: MeterProvider;
  /** @internal */
  readonly delivery: Delivery;
  /** Names the service for all that is not yet sent, unless it has a name. */
  nameService(name: string): void;
  /** Spans pass these rules too from now on. */
  addRedactor(redactor: SpanRedactor): void;
  /** As `Outlet.roomForSpans`. */
  readonly roomForSpans: () => Promise<void> | undefined;
  /** Delivers what waits and stops, blocking the thread for about a second at most, as nothing else can wait at exit. */
  closeNow(): void;
  /** Delivers what waits, for as long as the receiver keeps answering, and stops. Never rejects. */
  shutdown(): Promise<void>;
}

/** Leaves OpenTelemetry's globals, signals and exit alone. Gives nothing if the variables turn telemetry off. */
export function openPipeline(variables: Variables, redactor: SpanRedactor): Pipeline | undefined {
  startLogging(variables.OTEL_LOG_LEVEL);
  if (isDisabled(variables)) return undefined;
  const environment = readEnvironment(variables);
  const described = resourceFromAttributes({
    'service.name': 'unknown_service:node',
    'service.instance.id': randomUUID(),
    ...environment.resource,
  });
  const resource = resourceFromAttributes(
    redactor.resource(defaultResource().merge(described)).attributes as Record<string, string>,
  );
  let isNamed = 'service.name' in environment.resource;
  const countDrops = dropCounter((): MeterProvider => meterProvider);
  const delivery = new Delivery(environment, countDrops);
  const redactors = [redactor];
  const inTurn = {
    redact: (span: EndedSpan) => ({ ...redactors.reduce((copy, next) => next.redact(copy), span), resource }),
  };
  const spanProcessors = [new BaseRedactingProcessor(delivery.spans, inTurn, countDrops)];
  const meterProvider = delivery.metrics
    ? new SdkMeterProvider({ resource, readers: [delivery.metrics] })
    : { getMeter: createNoopMeter };
  return {
    tracerProvider: new SdkTracerProvider({ resource, spanProcessors, sampler: new AlwaysOnSampler() }),
    meterProvider,
    delivery,
    nameService(name): void {
      if (!isNamed)
        Object.assign(resource.attributes, redactor.resource({ attributes: { 'service.name': name } }).attributes);
      isNamed = true;
    },
    addRedactor: (next) => void redactors.push(next),
    roomForSpans: delivery.spans.gate,
    closeNow(): void {
      delivery.drainNow(1_050);
      delivery.close();
    },
    async shutdown(): Promise<void> {
      await delivery.drain(SHUTDOWN_WITHIN_MS);
      delivery.spans.close();
      await delivery.send();
      await delivery.drain(LAST_METRICS_WITHIN_MS);
      delivery.close();
    },
  };
}
