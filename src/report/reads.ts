import { durationMs } from './call.js';
import { LabelColumn, mergeColumns, NumberColumn, shareColumns, type Column } from './columns.js';
import { tokensIn, Total } from './figures.js';
import { identityOf } from './fingerprint.js';
import type { Span } from './input/span.js';
import { compareText, countOf, groupBy, latencyOf, ranked, type Latency } from './statistics.js';

const UNNAMED = '(unknown)';

/** The figures for one resource or one prompt. */
export interface ReadReport extends Latency {
  readonly name: string;
  readonly server: string | null;
  readonly calls: number;
  readonly outcomes: Readonly<Record<string, number>>;
  readonly errors: number;
  readonly error_rate: number;
  readonly reasons: Readonly<Record<string, number>>;
  readonly mean_response_bytes: number | null;
  readonly mean_estimated_tokens: number | null;
}

/** Requests for resources, or for prompts. */
export class ReadTable {
  readonly #identity = new NumberColumn();
  readonly #durationMs = new NumberColumn();
  readonly #responseBytes = new NumberColumn();
  readonly #contextBytes = new NumberColumn();
  readonly #name = new LabelColumn<string>();
  readonly #server = new LabelColumn();
  readonly #outcome = new LabelColumn<string>();
  readonly #reason = new LabelColumn();
  readonly #columns: readonly Column<unknown>[] = [
    this.#identity,
    this.#durationMs,
    this.#responseBytes,
    this.#contextBytes,
    this.#name,
    this.#server,
    this.#outcome,
    this.#reason,
  ];

  add(span: Span, name = UNNAMED): void {
    this.#identity.push(identityOf(span));
    this.#durationMs.push(durationMs(span.startMs, span.endMs));
    this.#responseBytes.push(span.responseBytes ?? NaN);
    this.#contextBytes.push(span.textBytes ?? span.responseBytes ?? NaN);
    this.#name.push(name);
    this.#server.push(span.serverName);
    this.#outcome.push(span.outcome ?? 'ok');
    this.#reason.push(span.errorReason);
  }

  durationMs(row: number): number {
    return this.#durationMs.at(row);
  }

  /** The most errors first, then the most calls. */
  reports(): ReadReport[] {
    const distinct = new Map(Array.from(this.#identity.share(), (identity, row) => [identity, row]));
    const groups = groupBy([...distinct.values()], (row) => JSON.stringify([this.#name.at(row), this.#server.at(row)]));
    return [...groups]
      .sort(([a], [b]) => compareText(a, b))
      .map(([, rows]) => this.#report(rows))
      .sort((a, b) => b.errors - a.errors || b.calls - a.calls);
  }

  share(): unknown[] {
    return shareColumns(this.#columns);
  }

  merge(shares: readonly unknown[]): void {
    mergeColumns(this.#columns, shares);
  }

  #report(rows: readonly number[]): ReadReport {
    const [first = 0] = rows;
    const outcomes = rows.map((row) => this.#outcome.at(row));
    const errors = countOf(outcomes, (outcome) => !['ok', 'cancelled', 'input_required'].includes(outcome));
    const [response, context] = [new Total(), new Total()];
    for (const row of rows) {
      response.add(this.#responseBytes.at(row));
      context.add(this.#contextBytes.at(row));
    }
    return {
      name: this.#name.at(first),
      server: this.#server.at(first) ?? null,
      calls: rows.length,
      outcomes: Object.fromEntries(ranked(outcomes)),
      errors,
      error_rate: errors / rows.length,
      reasons: Object.fromEntries(ranked(rows.flatMap((row) => this.#reason.at(row) ?? []))),
      ...latencyOf(this, rows),
      mean_response_bytes: response.mean(),
      mean_estimated_tokens: context.mean(tokensIn),
    };
  }
}
