// The entry point of the thread that `Parsers` starts.
import { parentPort } from 'node:worker_threads';
import { parseBlock } from './batch.js';

parentPort?.on('message', ({ block, keepsBodies }: { block: Uint8Array; keepsBodies: boolean }) => {
  parentPort?.postMessage(parseBlock(Buffer.from(block.buffer, block.byteOffset, block.length), keepsBodies));
});
