import type { Outcome } from '../methods/outcome.js';
import type { Trouble } from '../methods/retries.js';
import { durationMs, hasFailed, releaseOf, scopeOf, toolOf, troubleIn, type Call } from './call.js';
import { LabelColumn, mergeColumns, NumberColumn, shareColumns, SpanIdColumn, type Column } from './columns.js';
import { failureDetailsOf, type FailureDetails } from './failure-kind.js';
import { fingerprint, identityOf, localTraceOf, NO_FINGERPRINT } from './fingerprint.js';
import { textsIn } from './input/span.js';

/** Row numbers of a table. */
export type Rows = readonly number[];

/** What the report needs of every call, in about 120 bytes each. Spans arrive in any order, so all are held until the last. */
export class CallTable {
  readonly spanId = new SpanIdColumn();
  readonly identity = new NumberColumn();
  readonly startMs = new NumberColumn();
  readonly endMs = new NumberColumn();
  /** Sizes are NaN where the span has none. */
  readonly responseBytes = new NumberColumn();
  readonly textBytes = new NumberColumn();
  readonly mediaBytes = new NumberColumn();
  readonly scope = new NumberColumn();
  /** Set where the scope is the trace, to look up where that began. */
  readonly localTrace = new NumberColumn();
  readonly argsHash = new NumberColumn();
  readonly hashKeyId = new LabelColumn<string>();
  readonly server = new LabelColumn();
  readonly release = new LabelColumn();
  readonly tool = new LabelColumn<string>();
  readonly client = new LabelColumn();
  readonly outcome = new LabelColumn<Outcome>();
  readonly trouble = new LabelColumn<Trouble | undefined>();
  /** `FailureDetails` as JSON, for a call that failed, flagged or not. */
  readonly failure = new LabelColumn();
  /** A list as JSON. */
  readonly invalidFields = new LabelColumn();
  /** Cancelled because the client's time ran out. */
  readonly timedOut = new NumberColumn(Uint8Array);
  /** Answered, with no word of whether it found anything, as when `redact.tools` withholds the result. */
  readonly unread = new NumberColumn(Uint8Array);
  readonly continues = new NumberColumn(Uint8Array);
  /** Calls outside the filter are kept too, as they decide whether those inside it are retries. */
  readonly selected = new NumberColumn(Uint8Array);

  get length(): number {
    return this.startMs.length;
  }

  add(call: Call, selected: boolean): void {
    const scope = scopeOf(call);
    const isTraceScope = scope !== undefined && call.sessionId === undefined && call.retryScope !== 'caller';
    this.spanId.push(call.spanId);
    this.identity.push(identityOf(call));
    this.startMs.push(call.startMs);
    this.endMs.push(Math.max(call.startMs, call.endMs));
    this.responseBytes.push(call.responseBytes ?? NaN);
    this.textBytes.push(call.textBytes ?? NaN);
    this.mediaBytes.push(call.mediaBytes ?? NaN);
    this.scope.push(fingerprint(scope));
    this.localTrace.push(isTraceScope ? localTraceOf(call) : NO_FINGERPRINT);
    this.argsHash.push(fingerprint(call.argsHash));
    this.hashKeyId.push(call.hashKeyId ?? 'none');
    this.server.push(call.serverName);
    this.release.push(releaseOf(call));
    this.tool.push(toolOf(call));
    this.client.push(call.clientName);
    this.outcome.push(call.outcome);
    this.trouble.push(troubleIn(call));
    this.failure.push(hasFailed(call) ? JSON.stringify(failureDetailsOf(call)) : undefined);
    this.invalidFields.push(call.invalidFields && JSON.stringify([...new Set(textsIn(call.invalidFields))]));
    this.timedOut.push(Number(call.outcome === 'cancelled' && call.errorReason === 'timeout'));
    this.unread.push(Number(call.outcome === 'ok' && call.isEmpty === undefined && !call.unflaggedError));
    this.continues.push(Number(call.continuation !== undefined));
    this.selected.push(Number(selected));
  }

  durationMs(row: number): number {
    return durationMs(this.startMs.at(row), this.endMs.at(row));
  }

  /** For rows in time order: how long none of them had been running when each began. */
  pausesMs(rows: Rows): number[] {
    let busyUntilMs = -Infinity;
    return rows.map((row, index) => {
      const pauseMs = index === 0 ? 0 : durationMs(busyUntilMs, this.startMs.at(row));
      busyUntilMs = Math.max(busyUntilMs, this.endMs.at(row));
      return pauseMs;
    });
  }

  /** What the model read. Spans from before that was recorded have only the size of the whole response. */
  contextBytes(row: number): number {
    const textBytes = this.textBytes.at(row);
    return Number.isNaN(textBytes) ? this.responseBytes.at(row) : textBytes;
  }

  failureDetails(row: number): FailureDetails | undefined {
    const json = this.failure.at(row);
    return json === undefined ? undefined : (JSON.parse(json) as FailureDetails);
  }

  /** Orders rows by time, and the same way whichever thread read them. */
  readonly earlierFirst = (a: number, b: number): number =>
    this.startMs.at(a) - this.startMs.at(b) ||
    this.endMs.at(a) - this.endMs.at(b) ||
    this.identity.at(a) - this.identity.at(b);

  share(): unknown[] {
    return shareColumns(this.#columns());
  }

  merge(shares: readonly unknown[]): void {
    mergeColumns(this.#columns(), shares);
  }

  #columns(): Column<unknown>[] {
    return Object.values(this).filter((member: unknown): member is Column<unknown> => typeof member === 'object');
  }
}
