// A worker that ends a span and never yields again, and a program that terminates it and exits at once.
import { once } from 'node:events';
import { isMainThread, parentPort, Worker } from 'node:worker_threads';
import { trace } from '@opentelemetry/api';

if (isMainThread) {
  const worker = new Worker(new URL(import.meta.url));
  await once(worker, 'message');
  await worker.terminate();
  process.exit();
}
await import('mcp-spans/register');
trace.getTracer('app').startSpan('in worker').end();
if (process.env.FLUSH) await trace.getTracerProvider().getDelegate().forceFlush();
parentPort.postMessage('done');
Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
