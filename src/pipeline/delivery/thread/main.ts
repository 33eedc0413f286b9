// The export thread, which goes on while the program is busy or blocks at exit. The build bundles this file into the
// text that the thread is started from, so that it needs no file, even inside a user's bundle.
import { workerData, type MessagePort } from 'node:worker_threads';
import type { Setup } from './messages.js';
import { serveLanes } from './serve.js';

const { port, setup } = workerData as { port: MessagePort; setup: Setup };
serveLanes(port, setup);
