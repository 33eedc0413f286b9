import { whenServingStdio } from '../sdk/server-tap.js';
import { settleOpenCalls } from '../telemetry/open-calls.js';
import type { Delivery } from './delivery.js';

const SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP'] as const;
/** MCP clients send SIGKILL two seconds after SIGTERM. */
const EXIT_WITHIN_MS = 1_200;
/** For calls that can still be answered while the program winds down. */
const GRACE_MS = 700;
const BEFORE_OWN_HANDLERS_MS = 200;

/** Flushes on every way out of the process, and changes none of them. Returns a function that stops watching. */
export function flushAtExit(delivery: Delivery): () => void {
  const finish = (): void => {
    stop();
    settleOpenCalls('connection_closed');
    delivery.drainNow(EXIT_WITHIN_MS);
    delivery.close();
  };
  const send = (): void => void delivery.send();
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
      delivery.drainNow(BEFORE_OWN_HANDLERS_MS);
      setImmediate(() => isWatching && process.prependOnceListener(signal, onSignal)).unref();
      return;
    }
    settleOpenCalls('connection_closed');
    void delivery.send().then(() => {
      finish();
      process.kill(process.pid, signal);
    });
  };

  let isWatching = true;
  let stdin: NodeJS.ReadStream | undefined;
  process.on('beforeExit', send).on('exit', finish);
  for (const signal of SIGNALS) process.prependOnceListener(signal, onSignal);
  whenServingStdio(() => void (stdin ??= process.stdin.once('end', onStdinEnd)));

  function stop(): void {
    isWatching = false;
    process.off('beforeExit', send).off('exit', finish);
    for (const signal of SIGNALS) process.off(signal, onSignal);
    stdin?.off('end', onStdinEnd);
    whenServingStdio(undefined);
  }
  return stop;
}
