import type { Readable, Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Observer } from '../bytes/observer.js';
import { copyingLines, propagatingLines, type Line, type LineRelay } from './lines.js';
import type { Ending, ServerProcess } from './server-process.js';

export interface Client {
  readonly input: Readable;
  readonly output: Writable;
}

/** A daemon that left the server's process group may hold its output open for good. */
const LAST_OUTPUT_WITHIN_MS = 200;
/** A server's output mostly ends because it is exiting, and a client that saw it might kill us before the spans are out. */
const EXIT_EXPECTED_WITHIN_MS = 2000;

/** Writes to `sink`, and holds `source` back for as long as the sink is full. */
function forwarding(source: Readable, sink: Writable, mayHold: () => boolean): (bytes: Buffer) => void {
  const resume = (): void => void source.resume();
  sink.on('drain', resume).on('close', resume);
  return (bytes) => {
    if (sink.writable && !sink.write(bytes) && mayHold()) source.pause();
  };
}

function feed(source: Readable, lines: LineRelay): Promise<void> {
  source.on('data', (chunk: Buffer) => lines.write(chunk));
  const end = (): void => lines.end();
  return finished(source, { writable: false }).then(end, end);
}

/** Copies bytes both ways until the server has ended and all that it wrote has been read. */
export async function relayStdio(client: Client, server: ServerProcess, observer: Observer<Line>): Promise<Ending> {
  let isRunning = true;
  const toServer = forwarding(client.input, server.stdin, () => true);
  const toClient = forwarding(server.stdout, client.output, () => isRunning);
  const note = (line: Line): void => observer.note(line);
  const requests = observer.traceparentFor
    ? propagatingLines(toServer, note, observer.traceparentFor)
    : copyingLines('client', toServer, note);

  // A server that has closed its input is for the client to notice, by the replies that it does not get.
  server.stdin.on('error', () => {});
  // The server's next write then fails, as it would have without us.
  client.output.on('error', () => server.stdout.destroy());
  void observer.ready.then(() => feed(client.input, requests)).then(() => server.stdin.end());
  const outputRead = feed(server.stdout, copyingLines('server', toClient, note));
  void outputRead.then(() => setTimeout(() => client.output.end(), EXIT_EXPECTED_WITHIN_MS).unref());

  const ending = await server.ended;
  // No more is left than a pipe holds, so it need not wait for a slow client.
  isRunning = false;
  server.stdout.resume();
  await Promise.race([outputRead, sleep(LAST_OUTPUT_WITHIN_MS).then(() => nextTurn())]);
  server.stdout.destroy();
  return ending;
}
