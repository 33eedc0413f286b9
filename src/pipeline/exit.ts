import { settleOpenCalls } from '../telemetry/open-calls.js';
import type { Delivery } from './delivery.js';

const SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP'] as const;
/** MCP clients send SIGKILL two seconds after SIGTERM. */
const EXIT_WITHIN_MS = 1_050;
/** What is left for the last metrics, when spans have just used up the time. */
const SECOND_DRAIN_MS = 200;
/** For calls that can still be answered while the program winds down. */
const GRACE_MS = 700;

/** Flushes on every way out of the process, and changes none of them. */
export function flushAtExit(delivery: Delivery): { stop(): void; servingStdio(): void } {
  let last = { blockedMs: 0, untilMs: 0 };
  /** One way out may drain twice, and the two share the time. */
  const drain = (withinMs = EXIT_WITHIN_MS): void => {
    const startMs = performance.now();
    const spentMs = startMs - last.untilMs < EXIT_WITHIN_MS ? last.blockedMs : 0;
    delivery.drainNow(Math.max(SECOND_DRAIN_MS, withinMs - spentMs));
    last = { blockedMs: spentMs + performance.now() - startMs, untilMs: performance.now() };
  };
  const finish = (): void => {
    stop();
    settleOpenCalls('connection_closed');
    drain();
    delivery.close();
  };
  const send = (): void => void delivery.send();
  // Metrics cannot be collected synchronously at exit. They go after the spans, to count those that were lost.
  const onIdle = (): void => {
    drain();
    send();
  };
  const windDown = (onlyOverPipe: boolean): void => {
    send();
    setTimeout(() => {
      settleOpenCalls('connection_closed', onlyOverPipe);
      send();
    }, GRACE_MS).unref();
  };
  const onStdinEnd = (): void => windDown(true);

  // Each listener goes first and removes itself, so that the program's own see the listeners they would have seen.
  const onSignal = (signal: NodeJS.Signals): void => {
    if (process.listenerCount(signal) > 0) {
      windDown(false);
      // A handler may raise the signal again, which skips the exit event.
      drain(SECOND_DRAIN_MS);
      setImmediate(() => isWatching && process.prependOnceListener(signal, onSignal)).unref();
      return;
    }
    settleOpenCalls('connection_closed');
    drain();
    delivery.spans.close();
    void delivery.send().then(() => {
      finish();
      process.kill(process.pid, signal);
    });
  };

  let isWatching = true;
  let stdin: NodeJS.ReadStream | undefined;
  process.on('beforeExit', onIdle).on('exit', finish);
  for (const signal of SIGNALS) process.prependOnceListener(signal, onSignal);

  function stop(): void {
    isWatching = false;
    process.off('beforeExit', onIdle).off('exit', finish);
    for (const signal of SIGNALS) process.off(signal, onSignal);
    stdin?.off('end', onStdinEnd);
  }
  return { stop, servingStdio: () => void (stdin ??= process.stdin.once('end', onStdinEnd)) };
}
