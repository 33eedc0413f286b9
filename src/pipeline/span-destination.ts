import { JsonTraceSerializer, ProtobufTraceSerializer } from '@opentelemetry/otlp-transformer';
import type { ReadableSpan } from '@opentelemetry/sdk-trace';
import { guard } from '../telemetry/diagnostics.js';
import type { CountDrops, DropReason } from '../telemetry/dropped-spans.js';
import type { Notice } from './courier-thread.js';
import type { Courier, Lane } from './courier.js';
import type { Endpoint } from './environment.js';
import { say } from './log.js';
import { openStore } from './store.js';

const MIB = 1024 * 1024;
/** Receivers refuse requests over 4 MiB by default. */
const LARGEST_REQUEST = 3.5 * MIB;
const CALLS_WAIT_AT = { spans: 5_000, bytes: 24 * MIB };
const MOST_BYTES_HELD = 64 * MIB;
const REPORT_EVERY_MS = 60_000;

/** An OTLP receiver or the store: what waits for it, and what was lost on the way. */
export class SpanDestination {
  readonly #lane: Lane;
  readonly #serializer: typeof JsonTraceSerializer;
  readonly #countDrops: CountDrops;
  readonly #name: string;
  readonly #isStore: boolean;
  #failure: string | undefined;
  #lost = 0;
  #reported = { lost: 0, atMs: -Infinity, failureAtMs: -Infinity };

  constructor(courier: Courier, to: Endpoint | string, countDrops: CountDrops) {
    this.#countDrops = countDrops;
    this.#isStore = typeof to === 'string';
    // Only the origin is named, as the rest of a URL may hold a key.
    this.#name = typeof to === 'string' ? `the folder ${to}` : new URL(to.url).origin;
    const isProtobuf = typeof to !== 'string' && to.protocol === 'http/protobuf';
    this.#serializer = isProtobuf ? ProtobufTraceSerializer : JsonTraceSerializer;
    this.#lane = courier.addLane(typeof to === 'string' ? openStore(to) : to, true, (notice) => this.#hear(notice));
  }

  /** Much is waiting, and waiting longer will help. */
  get isBehind(): boolean {
    const lane = this.#lane;
    const isFull = lane.count('spans') >= CALLS_WAIT_AT.spans || lane.count('bytes') >= CALLS_WAIT_AT.bytes;
    return isFull && lane.count('isStalled') === 0;
  }

  send(spans: ReadableSpan[]): void {
    if (this.#lane.count('bytes') >= MOST_BYTES_HELD) return this.#lose(spans.length, 'queue_full');
    const body = guard('encoding spans', () => this.#serializer.serializeRequest(spans));
    if (body && body.length <= LARGEST_REQUEST) return this.#lane.post(body, spans.length);
    if (spans.length === 1) return this.#lose(1, 'export_failed');
    // Halving also isolates a span that cannot be encoded.
    this.send(spans.slice(0, spans.length >> 1));
    this.send(spans.slice(spans.length >> 1));
  }

  /** Whatever still waits will never be delivered. */
  close(): void {
    const waiting = this.#lane.count('spans');
    if (waiting > 0) this.#lose(waiting, 'export_failed');
    this.#reportLoss();
  }

  #hear({ failure, lostSpans, response }: Notice): void {
    if (failure) this.#failure = failure;
    if (lostSpans) return this.#lose(lostSpans, this.#isStore ? 'store_failed' : 'export_failed');
    if (failure && Date.now() - this.#reported.failureAtMs >= REPORT_EVERY_MS) {
      this.#reported.failureAtMs = Date.now();
      say(`cannot export to ${this.#name} (${failure}); spans are held and tried again`);
    }
    const answer = response && this.#readAnswer(response);
    if (answer) this.#lose(answer, 'export_failed');
  }

  #readAnswer(response: Uint8Array): number {
    try {
      return Number(this.#serializer.deserializeResponse(response).partialSuccess?.rejectedSpans ?? 0);
    } catch {
      // Some receivers answer with plain text.
      return 0;
    }
  }

  #lose(count: number, reason: DropReason): void {
    const isFirst = this.#lost === 0;
    this.#lost += count;
    this.#countDrops(reason, count);
    if (!this.#isStore) {
      if (Date.now() - this.#reported.atMs >= REPORT_EVERY_MS) this.#reportLoss();
      return;
    }
    // A disk that is full stays full: one line says so.
    if (isFirst)
      say(`cannot write to ${this.#name} (${this.#failure ?? 'too slow'}); spans are dropped until it works`);
    this.#reported.lost = this.#lost;
  }

  #reportLoss(): void {
    if (this.#lost === this.#reported.lost) return;
    this.#reported = { ...this.#reported, lost: this.#lost, atMs: Date.now() };
    const spans = this.#lost === 1 ? '1 span' : `${this.#lost} spans`;
    say(`dropped ${spans} in all on the way to ${this.#name} (${this.#failure ?? 'not accepted in time'})`);
  }
}
