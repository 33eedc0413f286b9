import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, type Result, type Sink } from '../sink.js';
import { spansAsJson, type SpanText } from '../otlp/json-request.js';

/** The span folder. Each process writes files of its own, one a day, so writers need no lock and days expire whole. */
export class FolderSink implements Sink<SpanText> {
  readonly mostInFlight = 1;
  readonly #folder: string;
  readonly #writer = `${process.pid}-${crypto.randomUUID().slice(0, 8)}`;
  #mayEndMidLine = false;

  constructor(folder: string) {
    this.#folder = folder;
  }

  async deliver(spans: SpanText[]): Promise<Result> {
    const file = join(this.#folder, `mcp-spans-${new Date().toISOString().slice(0, 10)}-${this.#writer}.jsonl`);
    try {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      appendFileSync(file, `${this.#mayEndMidLine ? '\n' : ''}${spansAsJson(spans)}\n`, { mode: 0o600 });
      this.#mayEndMidLine = false;
      return { is: 'delivered' };
    } catch (error) {
      this.#mayEndMidLine = true;
      return { is: 'refused', cause: codeOf(error) };
    }
  }
}
