import type { Side } from '../answers/answer.js';
import { CallRecord } from '../methods/record.js';
import { ownText } from '../privacy/safe.js';
import { guard } from './diagnostics.js';
import type { Recorder } from './recorder.js';

/** A peer that vanishes never closes its session. */
const MOST_OPEN_SESSIONS = 10_000;

const open = new Set<Session>();

/** Times one MCP session. It holds nothing of the connection, which may be dropped without being closed. */
export class Session {
  /** Its protocol version and network, as its latest request had them. */
  dimensions: CallRecord = {};
  /** Whether its end cut a request short. */
  endedBadly = false;
  readonly #recorder: Recorder;
  readonly #side: Side;
  readonly #startMs: number;

  constructor(recorder: Recorder, side: Side, startMs: number) {
    this.#recorder = recorder;
    this.#side = side;
    this.#startMs = startMs;
    if (open.size >= MOST_OPEN_SESSIONS) open.delete(open.values().next().value!);
    open.add(this);
  }

  end(atMs = performance.now()): void {
    if (!open.delete(this)) return;
    const errorType = this.endedBadly ? ownText('connection_closed') : undefined;
    const record = Object.assign(new CallRecord(), this.dimensions, { errorType });
    guard('recording metrics', () => this.#recorder.metrics.recordSession(this.#side, record, atMs - this.#startMs));
  }
}

export function endOpenSessions(onlyOverPipe: boolean): void {
  for (const session of open) if (session.dimensions.networkTransport === 'pipe' || !onlyOverPipe) session.end();
}
