import type { Outcome } from '../methods/outcome.js';
import { ATTR } from '../telemetry/attributes.js';
import { durationMs, retryScopeOf, type Call } from './call.js';
import { fingerprint, LabelColumn, NumberColumn } from './columns.js';

/** Row numbers of a CallTable. */
export type Rows = readonly number[];

/** What the report needs of every call, in 84 bytes each. Spans arrive in any order, so all are held until the last. */
export class CallTable {
  readonly startMs = new NumberColumn();
  readonly endMs = new NumberColumn();
  /** NaN where the span has no size. */
  readonly responseBytes = new NumberColumn();
  readonly identity = new NumberColumn();
  readonly scope = new NumberColumn();
  readonly argsHash = new NumberColumn();
  readonly hashKeyId = new LabelColumn<string>();
  readonly tool = new LabelColumn<string>();
  readonly outcome = new LabelColumn<Outcome>();
  readonly client = new LabelColumn<string | undefined>();
  /** The tool's error code, or the class of what it threw. */
  readonly errorCause = new LabelColumn<string | undefined>();
  readonly isEmpty = new LabelColumn<boolean>();
  readonly continues = new LabelColumn<boolean>();
  /** Calls outside the filter are kept too, as they decide whether those inside it are retries. */
  readonly selected = new LabelColumn<boolean>();
  readonly #invalidFields = new LabelColumn<string>();

  get length(): number {
    return this.startMs.length;
  }

  add({ span, tool, outcome }: Call, selected: boolean): void {
    this.startMs.push(span.startMs);
    this.endMs.push(Math.max(span.startMs, span.endMs));
    this.responseBytes.push(span.size(ATTR.responseBytes) ?? NaN);
    this.identity.push(fingerprint(span.traceId + span.spanId));
    this.scope.push(fingerprint(retryScopeOf(span)));
    this.argsHash.push(fingerprint(span.text(ATTR.argsHash)));
    this.hashKeyId.push(span.text(ATTR.hashKeyId) ?? 'none');
    this.tool.push(tool);
    this.outcome.push(outcome);
    this.client.push(span.text(ATTR.clientName));
    this.errorCause.push(span.text(ATTR.errorCode) ?? span.text(ATTR.exceptionType));
    this.isEmpty.push(span.flag(ATTR.isEmpty));
    this.continues.push(span.text(ATTR.continuation) !== undefined);
    this.selected.push(selected);
    this.#invalidFields.push(JSON.stringify([...new Set(span.texts(ATTR.invalidFields))]));
  }

  durationMs(row: number): number {
    return durationMs(this.startMs.at(row), this.endMs.at(row));
  }

  invalidFields(row: number): string[] {
    return JSON.parse(this.#invalidFields.at(row)) as string[];
  }

  /** Each call once, by scope and then by time. Copies of a span sort side by side, which is how they are found. */
  distinctRows(): Rows {
    const { scope, startMs, endMs, identity } = this;
    const compare = (a: number, b: number): number =>
      scope.at(a) - scope.at(b) ||
      startMs.at(a) - startMs.at(b) ||
      endMs.at(a) - endMs.at(b) ||
      identity.at(a) - identity.at(b);
    const sorted = Array.from({ length: this.length }, (_, row) => row).sort(compare);
    return sorted.filter((row, index) => index === 0 || compare(row, sorted[index - 1] as number) !== 0);
  }
}
