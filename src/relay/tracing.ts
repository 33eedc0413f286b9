import { fieldsOf } from '../methods/fields.js';
import { openPipeline, type PipelineOptions } from '../pipeline/open.js';
import { SpanRedactor } from '../processor/span-redactor.js';
import type { Sighting, Traceparents } from '../taps/bytes/observer.js';
import type { Reader } from '../taps/bytes/reader.js';
import { HttpReader } from '../taps/http/reader.js';
import { StdioReader } from '../taps/stdio/reader.js';
import { guard } from '../telemetry/diagnostics.js';
import { countOpenCalls, settleOpenCalls } from '../telemetry/open-calls.js';
import type { Operation } from '../telemetry/operation.js';
import { carrierOf } from '../telemetry/propagation.js';
import { Recorder } from '../telemetry/recorder.js';
import { settingsFrom } from '../telemetry/settings.js';
import type { TracingSetup } from './setup.js';

/** The way from what a relay saw to delivered spans. Nothing here throws. */
export interface Tracing {
  read(sighting: Sighting): void;
  trace(sighting: Sighting): Traceparents;
  hasOpenCalls(): boolean;
  roomForSpans(): Promise<void> | undefined;
  /** Ends the open calls and delivers what waits. */
  close(): Promise<void>;
}

const LONGEST_SERVICE_NAME = 128;

/** Gives nothing if the variables turn telemetry off. */
export async function openTracing(setup: TracingSetup, delivery?: PipelineOptions): Promise<Tracing | undefined> {
  const { variables, options, dimensional, serverOrigin } = setup;
  const bodies = dimensional ? undefined : await import('./bodies.js');
  const recorder = new Recorder(settingsFrom(options, bodies?.captureBodies, variables));
  const pipeline = openPipeline(variables, new SpanRedactor(recorder.settings.rules, bodies?.scrubStructure), delivery);
  if (!pipeline) return undefined;
  recorder.useTracerProvider(pipeline.tracerProvider);
  recorder.useMeterProvider(pipeline.meterProvider);
  const binding = { recorder, labels: {} };
  const reader: Reader<Sighting> = serverOrigin ? new HttpReader(binding, serverOrigin) : new StdioReader(binding);

  let isNamed = false;
  const read = (sighting: Sighting): readonly (Operation | undefined)[] | undefined =>
    guard('reading a message', () => {
      const begun = reader.read(sighting);
      const { name } = fieldsOf(reader.serverInfo);
      if (!isNamed && typeof name === 'string' && name !== '') {
        isNamed = true;
        pipeline.nameService(name.slice(0, LONGEST_SERVICE_NAME));
      }
      return begun;
    });
  return {
    read,
    trace: (sighting) =>
      read(sighting)?.map((begun) => (begun?.isTraced ? carrierOf(begun.context).traceparent : undefined)) ?? [],
    hasOpenCalls: () => countOpenCalls() > 0,
    roomForSpans: pipeline.roomForSpans,
    close(): Promise<void> {
      settleOpenCalls('connection_closed');
      return pipeline.shutdown();
    },
  };
}
