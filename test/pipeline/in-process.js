import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { buffer } from 'node:stream/consumers';
import { openPipeline } from '../../dist/pipeline/open.js';
import { Redaction } from '../../dist/privacy/redaction.js';
import { SpanRedactor } from '../../dist/processor/span-redactor.js';
import { listen, spansIn } from '../support/receiver.js';
import { afterFile } from './child.js';

const stderrLines = [];
const { writeSync } = fs;
fs.writeSync = (fd, ...rest) => (fd === 2 ? stderrLines.push(rest[0].trimEnd()) : writeSync(fd, ...rest));
syncBuiltinESMExports();

export const linesWith = (text) => stderrLines.filter((line) => line.includes(text));

/** A pipeline in this process, with its real export thread. `atStart` has the lines that opening it gave. */
export function open(variables, options, redactor = new SpanRedactor(Redaction.standard, undefined)) {
  const before = stderrLines.length;
  const pipeline = openPipeline(variables, redactor, options);
  afterFile(() => pipeline.shutdown());
  const tracer = pipeline.tracerProvider.getTracer('app');
  return Object.assign(pipeline, {
    tracer,
    meter: pipeline.meterProvider.getMeter('mcp-spans'),
    atStart: stderrLines.slice(before),
    flush: () => pipeline.tracerProvider.forceFlush(),
    /** Ends spans that have about so many kilobytes each. */
    spans(count, { name = 'work', kilobytes = 0 } = {}) {
      const attributes = Object.fromEntries(Array.from({ length: kilobytes }, (_, at) => [`part_${at}`, FILLING]));
      for (let made = 0; made < count; made++) tracer.startSpan(name, { attributes }).end();
    },
  });
}

const FILLING = ';'.repeat(960);

/** A receiver whose answers a test writes. A request is kept in `taken` if `answer` returns nothing. */
export async function scriptedReceiver(answer) {
  const receiver = { seen: [], taken: [] };
  const { url, close } = await listen(async (request, response) => {
    const got = { path: request.url, headers: request.headers, body: await buffer(request), atMs: performance.now() };
    if (await answer(got, response, receiver.seen.push(got))) return;
    receiver.taken.push(got);
    response.end();
  });
  afterFile(close);
  return Object.assign(receiver, {
    url,
    env: { OTEL_EXPORTER_OTLP_ENDPOINT: url },
    names: () => receiver.taken.flatMap(({ body }) => spansIn(JSON.parse(body))).map(({ name }) => name),
    lines: () => stderrLines.filter((line) => line.includes(`${url} `)),
  });
}
