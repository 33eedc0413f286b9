import type { SpanText } from '../pipeline/delivery/otlp/json-request.js';
import type { Post, Receiver } from '../pipeline/delivery/otlp/receiver.js';
import { TRACES } from '../pipeline/delivery/otlp/signals.js';
import { OtlpSink } from '../pipeline/delivery/otlp/sink.js';
import { warnOnce } from '../telemetry/diagnostics.js';
import { say } from './log.js';

const PAUSES_MS = [250, 1_000];
/** With the longest try, this leaves time for the line that reports a loss before Workers stop the request. */
const LAST_TRY_WITHIN_MS = 15_000;

const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Sends spans to an OTLP receiver. Each delivery stands alone, as no request can count on another's living on. */
export class Delivery {
  readonly #sink: OtlpSink<SpanText>;
  /** Only the origin is named, as the rest of a URL may hold a key. */
  readonly #origin: string;

  constructor(receiver: Receiver, post: Post) {
    this.#sink = new OtlpSink(receiver, TRACES, post);
    this.#origin = new URL(receiver.url).origin;
  }

  /** Never rejects. */
  async deliver(spans: SpanText[], deadlineMs = performance.now() + LAST_TRY_WITHIN_MS): Promise<void> {
    for (let tries = 0; ; tries++) {
      const result = await this.#sink.deliver(spans);
      if (result.is === 'delivered') {
        if (result.rejected) this.#sayLost(result.rejected, result.remark!);
        else if (result.remark) warnOnce(`${this.#origin} took all spans, with a warning (${result.remark})`);
        return;
      }
      const hasTimeAfter = (pauseMs: number): boolean => performance.now() + pauseMs < deadlineMs;
      if (result.is === 'too large' && spans.length > 1 && hasTimeAfter(0)) {
        const half = Math.ceil(spans.length / 2);
        await this.deliver(spans.slice(0, half), deadlineMs);
        return this.deliver(spans.slice(half), deadlineMs);
      }
      const mayPass = result.is === 'unavailable' || result.is === 'broken';
      const pauseMs = mayPass ? Math.max(PAUSES_MS[tries] ?? Infinity, result.retryAfterMs ?? 0) : Infinity;
      if (!hasTimeAfter(pauseMs)) return this.#sayLost(spans.length, result.cause);
      await sleep(pauseMs);
    }
  }

  /** Each loss has its own line: there may be no later moment for a total. */
  #sayLost(count: number, cause: string): void {
    say(`dropped ${count === 1 ? '1 span' : `${count} spans`} on the way to ${this.#origin} (${cause})`);
  }
}
