import { trace } from '@opentelemetry/api';

const attributes = Object.fromEntries(Array.from({ length: 100 }, (_, at) => [`part_${at}`, ';'.repeat(4000)]));
for (let span = 0; span < 40; span++) trace.getTracer('app').startSpan('work', { attributes }).end();
