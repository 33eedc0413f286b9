import type { SpanText } from '../pipeline/delivery/otlp/json-request.js';
import { warnOnce } from '../telemetry/diagnostics.js';
import type { Outlet, Release } from '../telemetry/outlet.js';
import type { Delivery } from './delivery.js';
import type { WaitUntil } from './options.js';

const CANNOT_WAIT =
  'waitUntil() threw, so the host may stop before a span is sent. It works only inside a request; pass a method as (promise) => ctx.waitUntil(promise)';

/** Sends spans as they come, and has the host wait for them. Those that come in one go share a request. */
export class Outbox implements Outlet {
  readonly #delivery: Delivery;
  readonly #waitUntil: WaitUntil;
  readonly #queued: SpanText[] = [];
  #latest: Promise<void> | undefined;

  constructor(delivery: Delivery, waitUntil: WaitUntil) {
    this.#delivery = delivery;
    this.#waitUntil = waitUntil;
  }

  /** By the time a span ends, its request may be over, or be out of `waitUntil`'s sight, as when its client hung up. */
  keepAwake(): Release {
    let resolve: (sent: Promise<void> | undefined) => void;
    this.#waitFor(new Promise((resolver) => (resolve = resolver)));
    return () => resolve(this.#queued.length > 0 ? this.#sendSoon() : undefined);
  }

  add(spans: readonly SpanText[]): void {
    this.#queued.push(...spans);
    this.#waitFor(this.#sendSoon());
  }

  /** Settles when what is queued now has been delivered or given up. */
  async #sendSoon(): Promise<void> {
    await Promise.resolve();
    if (this.#queued.length > 0) this.#latest = this.#delivery.deliver(this.#queued.splice(0));
    return this.#latest;
  }

  #waitFor(work: Promise<unknown>): void {
    try {
      this.#waitUntil.call(undefined, work);
    } catch {
      warnOnce(CANNOT_WAIT);
    }
  }
}
