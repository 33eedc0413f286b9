import { describe, expect, test } from 'vitest';
import { until } from '../support/receiver.js';
import { app, droppedIn, PRELOAD, receiverForTest, run } from './child.js';

/** A hanging receiver makes each way out take a second, so only the soak tries it with all of them. */
export const testWaysOut = (server, waysWithHangingReceiver = Infinity) =>
  describe.concurrent(`${server} with one answered and one open call`, () => {
    async function startBusy(env, receiverOptions) {
      const receiver = await receiverForTest(receiverOptions);
      const child = await run([...PRELOAD, app(server)], { ...receiver.env, ...env }).initialize();
      child.send('tools/call', { name: 'hang' });
      await until(() => child.stderr.includes('hanging'));
      await child.call('ping');
      const outcomes = () => receiver.calls().map(({ attributes }) => attributes['mcp_spans.outcome']);
      return { child, outcomes };
    }

    const WAYS_OUT = [
      ['the end of stdin', {}, undefined, [0, null]],
      ['SIGTERM', { SHOP_LINGERS: '1' }, 'SIGTERM', [null, 'SIGTERM']],
      ['SIGINT', { SHOP_LINGERS: '1' }, 'SIGINT', [null, 'SIGINT']],
      ['a handler that raises SIGHUP again', { SHOP_LINGERS: '1', SHOP_RAISES: 'SIGHUP' }, 'SIGHUP', [null, 'SIGHUP']],
      ["the program's own SIGINT handler", { SHOP_EXITS_ON: 'SIGINT' }, 'SIGINT', [7, null]],
    ];
    const leave = (child, signal) => (signal ? (child.process.kill(signal), child.exited) : child.close());

    test.each(WAYS_OUT)('flushes on %s, and exits as it would have', async (_, env, signal, exit) => {
      const { child, outcomes } = await startBusy(env);
      expect(await leave(child, signal)).toEqual(exit);
      expect(outcomes()).toEqual(['ok', 'connection_closed']);
    });

    test.each(WAYS_OUT.slice(0, waysWithHangingReceiver))(
      'is not held by a hanging receiver on %s',
      async (_, env, signal, exit) => {
        const { child } = await startBusy(Object.assign({ OTEL_EXPORTER_OTLP_TIMEOUT: '600000' }, env), {
          answer: 'hang',
        });
        expect(await leave(child, signal)).toEqual(exit);
        expect(droppedIn(child.warnings())).toBe(3);
      },
    );

    test('flushes on the end of stdin when a timer keeps it alive', async () => {
      const { child, outcomes } = await startBusy({ SHOP_LINGERS: '1' });
      child.process.stdin.end();
      await until(() => outcomes().length === 2);
      expect(child.process.exitCode).toBeNull();
    });
  });
