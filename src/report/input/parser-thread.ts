// The entry point of the threads that `Parsers` starts.
import { parentPort, workerData } from 'node:worker_threads';
import type { Collector } from '../collector.js';
import { SelectionCollector } from '../selection-collector.js';
import { TrafficCollector } from '../traffic-collector.js';
import { Intake } from './intake.js';

const job = workerData as Collector['job'];
const intake = new Intake(job.kind === 'traffic' ? new TrafficCollector(job) : new SelectionCollector(job));

parentPort?.on('message', (question: Uint8Array | 'share') => {
  if (question === 'share') {
    const share = intake.share();
    // Moved and not copied, since they are most of the memory in use.
    parentPort?.postMessage(share, buffersIn(share.collected));
  } else {
    parentPort?.postMessage(intake.addBlock(Buffer.from(question.buffer, question.byteOffset, question.length)));
  }
});

function buffersIn(data: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(data)) return [data.buffer as ArrayBuffer];
  return typeof data === 'object' && data !== null ? Object.values(data).flatMap(buffersIn) : [];
}
