import { fieldsOf } from '../methods/fields.js';
import type { Unanswered } from '../methods/outcome.js';
import { WAITS } from '../pipeline/delivery/waits.js';
import { openPipeline, type PipelineOptions } from '../pipeline/open.js';
import { SpanRedactor } from '../processor/span-redactor.js';
import type { Sighting } from '../taps/bytes/observer.js';
import type { Reader } from '../taps/bytes/reader.js';
import { HttpReader } from '../taps/http/reader.js';
import { StdioReader } from '../taps/stdio/reader.js';
import { guard } from '../telemetry/diagnostics.js';
import { settleOpenCalls } from '../telemetry/open-calls.js';
import { Recorder } from '../telemetry/recorder.js';
import { settingsFrom } from '../telemetry/settings.js';
import type { TracingSetup } from './setup.js';
import { ChosenIds } from './span-ids.js';

/** The way from what a relay saw to delivered spans. Nothing here throws. */
export interface Tracing {
  read(sighting: Sighting): void;
  roomForSpans(): Promise<void> | undefined;
  endOpenCalls(outcome: Unanswered): void;
  /** Delivers what waits and stops. With no time given, it goes on for as long as the receiver keeps answering. */
  deliver(withinMs?: number): Promise<void>;
}

/** The service is named after the server, which may say its name only once. */
interface Naming {
  readonly known: string | undefined;
  readonly onLearnt: (name: string) => void;
}

const LONGEST_SERVICE_NAME = 128;

/** Gives nothing if the variables turn telemetry off. */
export async function openTracing(
  setup: TracingSetup,
  naming: Naming,
  delivery: PipelineOptions,
): Promise<Tracing | undefined> {
  const { variables, options, dimensional, serverOrigin } = setup;
  const bodies = dimensional ? undefined : await import('./bodies.js');
  const recorder = new Recorder(settingsFrom(options, bodies?.captureBodies, variables));
  const redactor = new SpanRedactor(recorder.settings.rules, bodies?.scrubStructure);
  const ids = new ChosenIds();
  const pipeline = openPipeline(variables, redactor, {
    ...delivery,
    idGenerator: ids,
    hasMetricsPort: serverOrigin !== undefined,
  });
  if (!pipeline) return undefined;
  recorder.useTracerProvider(pipeline.tracerProvider);
  recorder.useMeterProvider(pipeline.meterProvider);
  const binding = { recorder, labels: {} };
  const reader: Reader<Sighting> = serverOrigin ? new HttpReader(binding, serverOrigin) : new StdioReader(binding);

  let serviceName = naming.known;
  if (serviceName) pipeline.nameService(serviceName);
  return {
    read: (sighting) =>
      guard('reading a message', () => {
        if (!serviceName && 'exitCode' in sighting) pipeline.nameService(`unknown_service:${setup.program}`);
        ids.expect(sighting.traceparents);
        reader.read(sighting);
        ids.expect();
        const { name } = fieldsOf(reader.serverInfo);
        if (serviceName || typeof name !== 'string' || name === '') return;
        serviceName = name.slice(0, LONGEST_SERVICE_NAME);
        pipeline.nameService(serviceName);
        naming.onLearnt(serviceName);
      }),
    roomForSpans: pipeline.roomForSpans,
    endOpenCalls: settleOpenCalls,
    deliver: (withinMs = WAITS.shutdown.withinMs) => pipeline.shutdown({ ...WAITS.shutdown, withinMs }),
  };
}
